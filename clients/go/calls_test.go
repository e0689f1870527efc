package varaq_test

import (
	"context"
	"crypto/rand"
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"
	"time"

	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/proto"
	"google.golang.org/protobuf/types/known/durationpb"
	"google.golang.org/protobuf/types/known/timestamppb"

	"varaq"
	pb "varaq/varaqv1"
)

func TestABotPlaysAGameAndItsOwnerManagesIt(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	equal(t, must(client.Rulesets(ctx))(t)[0].GetName(), "pasur")
	request := pasur("")
	request.Hints, request.Seats[1].Bot = true, pb.BotLevel_BOT_LEVEL_EASY
	owner := create(t, client, request)
	seat := must(client.Game(must(owner.IssueSeatToken(ctx, 0))(t)))(t)

	final := must(seat.WithChoices().Play(ctx, func(ctx context.Context, state *pb.State) (string, error) {
		equal(t, state.GetChoices()[0].GetMove(), state.GetLegalMoves()[0])
		return seat.Hint(ctx)
	}))(t)
	equal(t, final.GetStatus(), pb.GameStatus_GAME_STATUS_FINISHED)
	spectator := must(client.Game(must(owner.IssueSpectatorToken(ctx))(t)))(t)
	equal(t, len(must(collect(spectator.Events(ctx, 1)))(t)), int(final.GetVersion())-1)
	equal(t, len(must(owner.Export(ctx))(t).GetEvents()), int(final.GetVersion()))
	fails(t, errorOf(owner.Abandon(ctx)), varaq.ErrGameOver)
	equal(t, owner.Delete(ctx), nil)
	fails(t, owner.Delete(ctx), varaq.ErrNotFound)
}

func TestALobbyFillsStartsAndIsRematched(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	request := pasur("")
	request.Lobby = true
	created := must(client.CreateGame(ctx, request))(t)
	owner, invite := client.GameByID(created.GetGameId()), must(client.Game(created.GetInviteToken()))(t)

	joined := must(invite.AsSeat(1).Join(ctx, varaq.JoinOptions{Name: "Mina"}))(t)
	equal(t, joined.GetState().GetSeats()[1].GetName(), "Mina")
	seat := must(client.Game(joined.GetSeatToken()))(t)
	fails(t, errorOf(seat.Move(ctx, "play 2C")), varaq.ErrGameNotStarted)
	must(invite.Join(ctx, varaq.JoinOptions{}))(t)
	fails(t, errorOf(invite.Join(ctx, varaq.JoinOptions{})), varaq.ErrTableFull)
	must(seat.Move(ctx, "resign"))(t)
	entropy := must(owner.Export(ctx))(t).GetEntropy()
	if len(entropy[0]) < 26 || entropy[0] == entropy[1] {
		t.Fatalf("the entropy is not fresh: %q", entropy)
	}

	rematch := must(seat.Rematch(ctx))(t)
	equal(t, must(owner.Rematch(ctx))(t).GetGameId(), rematch.GetGameId())
	must(must(client.Game(rematch.GetSeatToken()))(t).Join(ctx, varaq.JoinOptions{}))(t)
	started := must(client.GameByID(rematch.GetGameId()).Start(ctx, pb.BotLevel_BOT_LEVEL_RANDOM))(t)
	equal(t, started.GetSeats()[0].GetBot(), pb.BotLevel_BOT_LEVEL_RANDOM)
}

func TestARematchCanBeKeptForTheAPIKeyToOpen(t *testing.T) {
	ctx, client, request := t.Context(), direct(t), pasur("")
	request.Rematch = pb.Rematch_REMATCH_API_KEY_ONLY
	created := must(client.CreateGame(ctx, request))(t)
	seat := must(client.Game(created.GetSeatTokens()[0]))(t)
	equal(t, must(seat.Move(ctx, "resign"))(t).GetState().GetMayRematch(), false)
	fails(t, errorOf(seat.Rematch(ctx)), varaq.ErrPermissionDenied)
	opened := must(client.GameByID(created.GetGameId()).Rematch(ctx))(t)
	equal(t, must(seat.Rematch(ctx))(t).GetGameId(), opened.GetGameId())
}

func TestABotDelayOfZeroIsADifferentRequestFromNone(t *testing.T) {
	client, request := direct(t), pasur("")
	request.RequestId = rand.Text()
	create(t, client, request)
	request.BotDelay = durationpb.New(0)
	fails(t, errorOf(client.CreateGame(t.Context(), request)), varaq.ErrRequestIDReused)
}

func TestOneRequestMakesManyGamesWhichAreListedAcrossPages(t *testing.T) {
	client, request := direct(t), pasur(t.Name())
	made := map[string]bool{}
	for range 5 {
		made[create(t, client, request).ID()] = true
	}
	listed := must(collect(client.Games(t.Context(), &pb.ListGamesRequest{PlayerId: t.Name(), PageSize: 2})))(t)
	equal(t, len(listed), 5)
	for _, game := range listed {
		delete(made, game.GetGameId())
	}
	equal(t, len(made), 0)
}

func TestGamesAreListedByRulesetAndTime(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	game := must(create(t, client, pasur(t.Name())).State(ctx))(t)
	later := timestamppb.New(game.GetCreateTime().AsTime().Add(time.Second))
	count := func(filter *pb.ListGamesRequest) int {
		filter.PlayerId = t.Name()
		return len(must(collect(client.Games(ctx, filter)))(t))
	}
	equal(t, count(&pb.ListGamesRequest{Ruleset: "pasur", CreatedBefore: later}), 1)
	equal(t, count(&pb.ListGamesRequest{Ruleset: "hearts"}), 0)
	equal(t, count(&pb.ListGamesRequest{CreatedAfter: later}), 0)
}

func TestErrorsHaveReasonsAndFacts(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	request := pasur("")
	request.Rules.GetPasur().Target = proto.Int32(0)
	invalid := fails(t, errorOf(client.CreateGame(ctx, request)), varaq.ErrInvalidRequest)
	equal(t, invalid.Field(), "rules.pasur.target")
	equal(t, status.Code(invalid), codes.InvalidArgument)

	owner := create(t, client, pasur(""))
	seat := owner.AsSeat(0)
	illegal := fails(t, errorOf(seat.Move(ctx, "jk")), varaq.ErrIllegalMove)
	equal(t, []string{illegal.Rule(), illegal.Metadata["cards"]}, []string{"card_not_held", "JK"})
	equal(t, errors.Is(illegal, varaq.ErrNotYourTurn) || errors.Is(illegal, varaq.ErrUnavailable), false)
	fails(t, errorOf(seat.Move(ctx, "resign", varaq.ExpectVersion(2))), varaq.ErrStaleVersion)
	must(seat.Move(ctx, must(seat.State(ctx))(t).GetLegalMoves()[0], varaq.RequestID("mine")))(t)
	fails(t, errorOf(seat.Move(ctx, "resign", varaq.RequestID("mine"))), varaq.ErrRequestIDReused)
	fails(t, errorOf(collect(client.GameByID("missing").Stream(ctx))), varaq.ErrNotFound)
	equal(t, strings.Contains(errorOf(owner.Play(ctx, firstMove)).Error(), "needs a seat token"), true)
	for _, token := range []string{"", "key", "a.b.c\n"} {
		equal(t, errorOf(client.Game(token)) != nil, true)
	}
}

func TestEveryReasonOfTheServiceHasAConstant(t *testing.T) {
	theirs := string(must(os.ReadFile("../../service/varaq_service/api/errors.py"))(t))
	ours := string(must(os.ReadFile("errors.go"))(t))
	reasons := regexp.MustCompile(`"[A-Z_]+"`).FindAllString(theirs, -1)
	equal(t, len(reasons) > 15, true)
	for _, reason := range reasons {
		if !strings.Contains(ours, "Reason = "+reason) {
			t.Error("no constant for", reason)
		}
	}
}

func TestPlayDropsAMoveThatComesTooLate(t *testing.T) {
	request := pasur("")
	request.Seats[1].Bot = pb.BotLevel_BOT_LEVEL_RANDOM
	seat := create(t, direct(t), request).AsSeat(0)
	final := must(seat.Play(t.Context(), func(ctx context.Context, state *pb.State) (string, error) {
		if state.GetVersion() > 1 {
			return firstMove(ctx, state)
		}
		moveOnce(t, seat)
		return "resign", nil
	}))(t)
	equal(t, final.GetSeats()[0].GetResigned(), false)
}

func TestAWaitMayOutlastTheTimeout(t *testing.T) {
	id := create(t, direct(t), pasur("")).ID()
	client := connect(t, server.Address, varaq.Config{Timeout: time.Second, Patience: -1})
	must(client.GameByID(id).AsSeat(1).AwaitTurn(t.Context(), 1500*time.Millisecond))(t)
}
