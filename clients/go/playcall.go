package varaq

import (
	"context"
	"time"

	"google.golang.org/grpc"

	pb "varaq/varaqv1"
)

// A request beyond this many waits to be sent.
const mostUnanswered = 64

// question is a request of any kind. Once a call has taken it, it gets its answer, or nil if the
// call ends first.
type question struct {
	request *pb.PlayRequest
	answer  chan *pb.PlayAnswer
}

// playCall is one Play call, from its opening to its break. It pairs answers with their questions.
type playCall struct {
	grpc.BidiStreamingClient[pb.PlayRequest, pb.PlayResponse]
	timeout    time.Duration
	hangUp     context.CancelFunc
	unanswered chan func(*pb.PlayAnswer)
}

// openPlayCall starts a call, which sends the questions that come until it ends.
func openPlayCall(ctx context.Context, game *Game, open *pb.PlayOpen, questions <-chan question) (*playCall, error) {
	ctx, hangUp := context.WithCancel(ctx)
	stream, err := game.stub().Play(ctx)
	if err != nil {
		hangUp()
		return nil, err
	}
	call := &playCall{stream, game.client.config.Timeout, hangUp, make(chan func(*pb.PlayAnswer), mostUnanswered)}
	// Whatever makes a Send fail, Recv reports it.
	call.Send(&pb.PlayRequest{Request: &pb.PlayRequest_Open{Open: open}})
	go call.send(ctx, questions)
	return call, nil
}

func (c *playCall) send(ctx context.Context, questions <-chan question) {
	for ctx.Err() == nil {
		select {
		case question := <-questions:
			select {
			case c.unanswered <- c.expect(ctx, question):
				c.Send(question.request)
			case <-ctx.Done():
			}
		case <-ctx.Done():
		}
	}
}

// expect returns the function that answers a question. An answer that is overdue breaks the call.
func (c *playCall) expect(ctx context.Context, question question) func(*pb.PlayAnswer) {
	wait, release := context.WithTimeout(ctx, c.timeout)
	stop := context.AfterFunc(wait, func() {
		c.hangUp()
		question.answer <- nil
	})
	return func(answer *pb.PlayAnswer) {
		defer release()
		if stop() {
			question.answer <- answer
		}
	}
}

// settle gives an answer to the oldest question that has none.
func (c *playCall) settle(answer *pb.PlayAnswer) {
	select {
	case give := <-c.unanswered:
		give(answer)
	default:
	}
}
