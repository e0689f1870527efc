package varaq

import (
	"context"
	"errors"

	pb "varaq/varaqv1"
)

// Bot chooses a move, given a state in which its seat is to act.
type Bot func(ctx context.Context, state *pb.State) (move string, err error)

// HasEnded reports whether a game or a tournament has finished or was abandoned.
func HasEnded(state interface{ GetStatus() pb.GameStatus }) bool {
	return state.GetStatus() == pb.GameStatus_GAME_STATUS_FINISHED ||
		state.GetStatus() == pb.GameStatus_GAME_STATUS_ABANDONED
}

// Play lets a bot play this seat on one play stream, and returns the final state. A move that
// comes too late is dropped. One that the rules refuse is returned as an error.
func (g *Game) Play(ctx context.Context, bot Bot) (*pb.State, error) {
	stream, err := g.Connect(ctx, StatesOnTurn())
	if err != nil {
		return nil, err
	}
	defer stream.Close()
	if stream.State().Seat == nil {
		return nil, errors.New("varaq: playing needs a seat token, or the owner's credential with a seat")
	}
	// Where seats act at once, states from before a move can still offer the turn that it took.
	var oldestUsable int32
	for _, err := range stream.Updates() {
		state := stream.State()
		if HasEnded(state) {
			return state, nil
		}
		if err == nil && state.GetVersion() >= oldestUsable && len(state.GetLegalMoves()) > 0 {
			oldestUsable, err = playTurn(ctx, stream, bot, state)
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, fromStatus(errEndedEarly)
}

// playTurn returns the first version that can hold the seat's next turn.
func playTurn(ctx context.Context, stream *PlayStream, bot Bot, state *pb.State) (int32, error) {
	move, err := bot(ctx, state)
	if err != nil {
		return 0, err
	}
	answer, err := stream.Move(ctx, move, ExpectVersion(state.GetVersion()))
	if errors.Is(err, ErrStaleVersion) || errors.Is(err, ErrGameOver) {
		return state.GetVersion() + 1, nil
	}
	return answer.GetVersion(), err
}
