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

// Play lets a bot play this seat on one play stream, and returns the final state. It sits out a
// pause, and takes the seat back from a stand-in. A move that comes too late is dropped. One that
// the rules refuse is returned as an error.
func (g *Game) Play(ctx context.Context, bot Bot) (*pb.State, error) {
	for {
		if final, err := g.playOnOneStream(ctx, bot); !hasLostVersions(err) {
			return final, err
		}
	}
}

func (g *Game) playOnOneStream(ctx context.Context, bot Bot) (*pb.State, error) {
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
	for update, err := range stream.Updates() {
		state := stream.State()
		isUsable := state.GetVersion() >= oldestUsable
		switch {
		case HasEnded(state):
			return state, nil
		case err != nil:
			return nil, err
		case isUsable && state.GetSeats()[state.GetSeat()].GetAway(), wentAwaySince(state, update):
			oldestUsable, err = max(oldestUsable, state.GetVersion()+1), g.takeSeatBack(ctx)
		case isUsable && len(state.GetLegalMoves()) > 0:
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
	hasMovedOn := errors.Is(err, ErrStaleVersion) && !hasLostVersions(err)
	if hasMovedOn || errors.Is(err, ErrGameOver) || errors.Is(err, ErrGamePaused) {
		return state.GetVersion() + 1, nil
	}
	return answer.GetVersion(), err
}

func (g *Game) takeSeatBack(ctx context.Context) error {
	_, err := g.ReturnToGame(ctx)
	if errors.Is(err, ErrGameOver) || errors.Is(err, ErrNotYourTurn) {
		return nil // the game has ended, or the seat has resigned
	}
	return err
}

// wentAwaySince looks in the events, since a seat that goes away out of turn is sent no state.
func wentAwaySince(state *pb.State, update *pb.PlayResponse) bool {
	for _, event := range update.GetEvents() {
		for _, effect := range event.GetEffects() {
			away := effect.GetSeatWentAway()
			if away != nil && away.GetSeat() == state.GetSeat() && event.GetVersion() > state.GetVersion() {
				return true
			}
		}
	}
	return false
}

// hasLostVersions reports whether the service's store has gone back to before what it had shown.
func hasLostVersions(err error) bool {
	failure, ok := errors.AsType[*Error](err)
	return ok && (failure.Rule() == "rewound" || failure.Rule() == "version_ahead")
}
