package varaq

import (
	"cmp"
	"context"
	"errors"

	"github.com/google/uuid"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"

	pb "varaq/varaqv1"
)

// The service ends a play stream that brings it a larger request.
const largestRequest = 256 << 10

// errNoCall means that the stream is over or stalled, so a request needs a unary call.
var errNoCall = errors.New("varaq: the stream has no call")

// Move makes a move, exactly once. A refusal leaves the stream open. [Wait] has no effect here.
func (s *PlayStream) Move(ctx context.Context, move string, options ...MoveOption) (*pb.PlayAnswer, error) {
	request := s.game.moveRequest(move, options)
	request.RequestId, request.Wait = cmp.Or(request.RequestId, uuid.NewString()), nil
	answer, err := s.ask(ctx, &pb.PlayRequest{Request: &pb.PlayRequest_Move{Move: &pb.PlayMove{
		Move: move, RequestId: request.RequestId, ExpectedVersion: request.ExpectedVersion,
	}}})
	if !errors.Is(err, errNoCall) {
		return answer, err
	}
	reply, err := s.game.stub().SubmitMove(ctx, request)
	if err != nil {
		return nil, err
	}
	s.remember(&pb.PlayResponse{State: reply.GetState()})
	return &pb.PlayAnswer{RequestId: request.RequestId, Move: reply.GetMove(), Version: reply.GetVersion()}, nil
}

// Say sends a chat text, exactly once. A refusal leaves the stream open.
func (s *PlayStream) Say(ctx context.Context, text string) (*pb.PlayAnswer, error) {
	return s.sendMessage(ctx, &pb.PlaySay{Content: &pb.PlaySay_Text{Text: text}}, s.game.textRequest(text))
}

// React is like [PlayStream.Say], for one of the [Reactions].
func (s *PlayStream) React(ctx context.Context, reaction string) (*pb.PlayAnswer, error) {
	return s.sendMessage(ctx, &pb.PlaySay{Content: &pb.PlaySay_Reaction{Reaction: reaction}}, s.game.reactionRequest(reaction))
}

// sendMessage is given one message, in the form of each route.
func (s *PlayStream) sendMessage(ctx context.Context, say *pb.PlaySay, unary *pb.SendMessageRequest) (*pb.PlayAnswer, error) {
	id := uuid.NewString()
	say.RequestId, unary.RequestId = id, id
	answer, err := s.ask(ctx, &pb.PlayRequest{Request: &pb.PlayRequest_Say{Say: say}})
	if !errors.Is(err, errNoCall) {
		return answer, err
	}
	message, err := s.game.sendMessage(ctx, unary)
	if err != nil {
		return nil, err
	}
	return &pb.PlayAnswer{RequestId: id, MessageNumber: message.GetNumber()}, nil
}

// ask gets the answer to a request of any kind, with the retries of a unary call.
func (s *PlayStream) ask(ctx context.Context, request *pb.PlayRequest) (*pb.PlayAnswer, error) {
	if err := checkSendable(request); err != nil {
		return nil, err
	}
	retries := retries{client: s.game.client}
	for {
		answer, err := s.attempt(ctx, request)
		if err != nil || answer.GetError() == nil {
			return answer, err
		}
		if err := retries.pauseAfter(ctx, fromStatus(status.ErrorProto(answer.GetError()))); err != nil {
			return nil, err
		}
	}
}

// attempt sends a request on one call after another until it is answered. Running out of time
// counts as an answer, with that error.
func (s *PlayStream) attempt(ctx context.Context, request *pb.PlayRequest) (*pb.PlayAnswer, error) {
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	ctx, cancel := context.WithTimeout(ctx, s.game.client.config.Timeout)
	defer cancel()
	for ctx.Err() == nil {
		question := question{request, make(chan *pb.PlayAnswer, 1)}
		select {
		case s.questions <- question:
			select {
			case answer := <-question.answer:
				if answer != nil {
					return answer, nil
				}
			case <-ctx.Done():
			}
		case <-s.stalled:
			return nil, errNoCall
		case <-s.ended:
			if s.isClosed() {
				return nil, ErrClosed
			}
			return nil, cmp.Or(s.failure, errNoCall)
		case <-ctx.Done():
		}
	}
	return &pb.PlayAnswer{Error: status.FromContextError(ctx.Err()).Proto()}, nil
}

// checkSendable refuses a request that would end the stream.
func checkSendable(request *pb.PlayRequest) error {
	encoded, err := proto.Marshal(request)
	if err != nil {
		return invalidArgument(ErrInvalidRequest, "text must be valid UTF-8")
	}
	if len(encoded) > largestRequest {
		return invalidArgument(ErrTooLarge, "a request may be 256 KiB at most")
	}
	return nil
}
