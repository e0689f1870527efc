package varaq

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"iter"
	"time"

	"google.golang.org/grpc"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"

	pb "varaq/varaqv1"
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

// gameUpdate is a message of either of a game's streams.
type gameUpdate interface {
	GetEvents() []*pb.Event
	GetState() *pb.State
}

// streamPosition points just past what a game's stream has brought.
type streamPosition struct {
	afterVersion *int32
	shownVersion int32
}

// isNews is false for a keep-alive, and for the state that a resumed stream repeats.
func (p *streamPosition) isNews(update gameUpdate) bool {
	version := update.GetState().GetVersion()
	if events := update.GetEvents(); len(events) > 0 {
		version = events[len(events)-1].GetVersion()
	} else if version == 0 || version == p.shownVersion {
		return false
	}
	p.afterVersion, p.shownVersion = &version, update.GetState().GetVersion()
	return true
}

// Any number of games may be waiting, so the memory of turns needs a bound.
const mostGamesRemembered = 100_000

// turnPosition points just past the endings that a stream of turns has brought.
type turnPosition struct {
	after string
	// seen holds each waiting game's last version, since a resumed stream sends its turn again.
	seen map[string]int32
}

// isNews is false for a message with no turn, and for a turn that a resumed stream repeats.
func (p *turnPosition) isNews(message *pb.StreamTurnsResponse) bool {
	turn := message.GetTurn()
	p.after = cmp.Or(turn.GetCursor(), message.GetCursor(), p.after)
	if turn == nil || turn.GetVersion() == p.seen[turn.GetGameId()] {
		return false
	}
	if len(p.seen) >= mostGamesRemembered {
		clear(p.seen)
	}
	if len(turn.GetToAct()) == 0 {
		delete(p.seen, turn.GetGameId())
	} else {
		p.seen[turn.GetGameId()] = turn.GetVersion()
	}
	return true
}
