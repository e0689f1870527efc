package varaq

import (
	"context"
	"time"

	pb "varaq/varaqv1"
)

// Reactions lists the keys that a seat may react with.
func Reactions() []string {
	return []string{
		"hello", "good_luck", "well_played", "thanks", "oops",
		"wow", "laugh", "thinking", "hurry", "good_game",
	}
}

// Say sends a chat text, exactly once. A sixth message in 10 s is not retried: it fails with
// [ErrRateLimited] and the rule "chat_pace".
func (g *Game) Say(ctx context.Context, text string) (*pb.ChatMessage, error) {
	return g.sendMessage(ctx, g.textRequest(text))
}

// React is like [Game.Say], for one of the [Reactions].
func (g *Game) React(ctx context.Context, reaction string) (*pb.ChatMessage, error) {
	return g.sendMessage(ctx, g.reactionRequest(reaction))
}

// Messages are those of the last 100 that come after a number: 0 for all. While there are none,
// the reply is held for up to the wait.
func (g *Game) Messages(ctx context.Context, after int32, wait time.Duration) ([]*pb.ChatMessage, error) {
	reply, err := g.stub().ListMessages(ctx, &pb.ListMessagesRequest{
		GameId: g.id, After: after, Wait: optionalDuration(wait),
	})
	return reply.GetMessages(), err
}

func (g *Game) textRequest(text string) *pb.SendMessageRequest {
	return &pb.SendMessageRequest{GameId: g.id, Seat: g.seat, Content: &pb.SendMessageRequest_Text{Text: text}}
}

func (g *Game) reactionRequest(reaction string) *pb.SendMessageRequest {
	return &pb.SendMessageRequest{GameId: g.id, Seat: g.seat, Content: &pb.SendMessageRequest_Reaction{Reaction: reaction}}
}

func (g *Game) sendMessage(ctx context.Context, request *pb.SendMessageRequest) (*pb.ChatMessage, error) {
	reply, err := g.stub().SendMessage(ctx, request)
	return reply.GetMessage(), err
}
