// Bot plays one seat of any game to its end on a play stream, and prints its place.
//
//	bot ADDRESS SEAT_TOKEN
package main

import (
	"context"
	"fmt"
	"math/rand/v2"
	"os"

	"varaq"
	pb "varaq/varaqv1"
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: bot ADDRESS SEAT_TOKEN")
		os.Exit(2)
	}
	if err := run(context.Background(), os.Args[1], os.Args[2]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
}

func run(ctx context.Context, address, token string) error {
	client, err := varaq.NewClient(address, varaq.Config{})
	if err != nil {
		return err
	}
	defer client.Close()

	game, err := client.Game(token)
	if err != nil {
		return err
	}
	state, err := game.State(ctx)
	if err == nil && state.GetStatus() == pb.GameStatus_GAME_STATUS_WAITING {
		_, err = game.Join(ctx, varaq.JoinOptions{})
	}
	if err != nil {
		return err
	}
	final, err := game.Play(ctx, anyLegalMove)
	if err != nil {
		return err
	}
	fmt.Println("place", final.GetSeats()[final.GetSeat()].GetPlace())
	return nil
}

func anyLegalMove(_ context.Context, state *pb.State) (string, error) {
	moves := state.GetLegalMoves()
	return moves[rand.N(len(moves))], nil
}
