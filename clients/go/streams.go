package varaq

import (
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
)

var errEndedEarly = status.Error(codes.Unavailable, "the stream ended early")

type opener[Message any] func(context.Context) (grpc.ServerStreamingClient[Message], error)

// lifetime says whether a stream that ends with OK is complete, or must be opened again.
type lifetime int

const (
	finite lifetime = iota
	endless
)

// follow yields a stream's messages, and opens it again whenever it breaks or falls silent.
func follow[Message any](ctx context.Context, client *Client, open opener[Message], life lifetime) iter.Seq2[*Message, error] {
	return func(yield func(*Message, error) bool) {
		retries := retries{client: client}
		for {
			err := receive(ctx, client.config.Silence, open, func(message *Message) bool {
				retries.reset()
				return yield(message, nil)
			})
			if err == nil || errors.Is(err, io.EOF) && life == finite {
				return
			}
			if errors.Is(err, io.EOF) {
				err = errEndedEarly
			}
			if err = retries.pauseAfter(ctx, fromStatus(err)); err != nil {
				yield(nil, err)
				return
			}
		}
	}
}

// receive reads one call until it ends, or until handle wants no more, which is no error.
func receive[Message any](ctx context.Context, silence time.Duration, open opener[Message], handle func(*Message) bool) error {
	ctx, cancel := context.WithCancelCause(ctx)
	defer cancel(nil)
	errSilent := status.Error(codes.Unavailable, fmt.Sprint("the stream was silent for ", silence))
	alarm := time.AfterFunc(silence, func() { cancel(errSilent) })
	defer alarm.Stop()

	stream, err := open(ctx)
	for err == nil {
		var message *Message
		if message, err = stream.Recv(); err == nil {
			alarm.Stop() // a slow reader is not a silent stream
			if !handle(message) {
				return nil
			}
			alarm.Reset(silence)
		}
	}
	if errors.Is(context.Cause(ctx), errSilent) {
		return errSilent
	}
	return err
}
