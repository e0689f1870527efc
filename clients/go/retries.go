package varaq

import (
	"context"
	"errors"
	"math/rand/v2"
	"time"
)

const (
	firstPause   = 50 * time.Millisecond
	longestPause = 2 * time.Second
)

// retries allows attempts for the client's patience, from the first failure in a row.
type retries struct {
	client   *Client
	deadline time.Time
	ceiling  time.Duration
}

func (r *retries) reset() { r.deadline = time.Time{} }

// pauseAfter waits until it is time to try again, or returns the error to give up with.
func (r *retries) pauseAfter(ctx context.Context, failure *Error) error {
	if err := r.interruption(ctx); err != nil {
		return err
	}
	if r.deadline.IsZero() {
		r.deadline, r.ceiling = time.Now().Add(r.client.config.Patience), firstPause
	}
	// Jitter keeps the clients of a server that has died from all returning at once.
	pause := failure.RetryAfter + r.ceiling/4 + rand.N(r.ceiling*3/4)
	r.ceiling = min(2*r.ceiling, longestPause)
	if !isWorthRetrying(failure) || pause > time.Until(r.deadline) {
		return failure
	}
	select {
	case <-time.After(pause):
	case <-ctx.Done():
	case <-r.client.closed.Done():
	}
	return r.interruption(ctx)
}

func isWorthRetrying(failure *Error) bool {
	// Waiting out the chat's pace would keep the caller from its moves.
	return errors.Is(failure, ErrUnavailable) || errors.Is(failure, ErrRateLimited) && failure.Rule() != "chat_pace"
}

func (r *retries) interruption(ctx context.Context) error {
	if r.client.closed.Err() != nil {
		return ErrClosed
	}
	// The server can report the caller's deadline a moment before the context does.
	if deadline, ok := ctx.Deadline(); ok && ctx.Err() == nil && time.Until(deadline) <= 0 {
		return context.DeadlineExceeded
	}
	return ctx.Err()
}
