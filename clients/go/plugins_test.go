package varaq_test

import (
	"testing"

	"google.golang.org/protobuf/types/known/structpb"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

func TestAPluginIsCreatedAndPlayed(t *testing.T) {
	host := must(testbed.StartServer("--game", "../../tests/plugins/high_card.py:HIGH_CARD"))(t)
	t.Cleanup(func() { host.Stop() })
	client := connect(t, host.Address, varaq.Config{})

	options := must(structpb.NewStruct(map[string]any{"hand_size": 2, "pace": "very_fast"}))(t)
	created := must(client.CreateGame(t.Context(), &pb.CreateGameRequest{
		Rules: &pb.Rules{Game: &pb.Rules_Custom{Custom: &pb.CustomRules{Name: "high_card", Options: options}}},
		Seats: []*pb.SeatRequest{{}, {Bot: pb.BotLevel_BOT_LEVEL_EASY}},
	}))(t)
	game := must(client.Game(created.GetSeatTokens()[0]))(t)
	end := must(game.Play(t.Context(), firstMove))(t)

	details := end.GetCustom().AsMap()
	equal(t, end.GetStatus(), pb.GameStatus_GAME_STATUS_FINISHED)
	equal(t, details["tricks_played"], 2.0)
	equal(t, details["pace"], "very_fast")

	var topCards []any
	for _, update := range must(collect(game.StreamAfter(t.Context(), 0)))(t) {
		for _, event := range update.GetEvents() {
			for _, effect := range event.GetEffects() {
				if told := effect.GetCustom(); told.GetName() == "trick_won" {
					topCards = append(topCards, told.GetFields().AsMap()["top_card"])
				}
			}
		}
	}
	equal[any](t, topCards, details["best_cards"])
}
