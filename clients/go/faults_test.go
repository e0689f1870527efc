package varaq_test

import (
	"context"
	"crypto/tls"
	"crypto/x509"
	"os"
	"os/exec"
	"sync/atomic"
	"testing"
	"time"

	"google.golang.org/grpc"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

func TestCallsWhoseRepliesAreLostTakeEffectOnce(t *testing.T) {
	ctx, proxy := t.Context(), testbed.NewProxy(t, server.Address)
	client := connect(t, proxy.Address, varaq.Config{})
	must(client.Rulesets(ctx))(t)
	request := pasur("")
	request.Lobby, request.Seats[1].PlayerId = true, t.Name()

	proxy.LoseNextReplyTo(t.Name())
	created := must(client.CreateGame(ctx, request))(t)
	equal(t, len(must(collect(client.Games(ctx, &pb.ListGamesRequest{PlayerId: t.Name()})))(t)), 1)

	invite := must(client.Game(created.GetInviteToken()))(t)
	proxy.LoseNextReplyTo("Mina")
	equal(t, must(invite.Join(ctx, varaq.JoinOptions{Name: "Mina"}))(t).GetState().GetVersion(), 2)
	must(client.GameByID(created.GetGameId()).AsSeat(1).Join(ctx, varaq.JoinOptions{}))(t)

	seat := client.GameByID(created.GetGameId()).AsSeat(0)
	state := must(seat.State(ctx))(t)
	proxy.LoseNextReplyTo(state.GetLegalMoves()[0])
	equal(t, must(seat.Move(ctx, state.GetLegalMoves()[0]))(t).GetState().GetVersion(), state.GetVersion()+1)
	equal(t, proxy.RepliesLost.Load(), 3)
}

func TestAStreamResumesWithNoGapOrRepeat(t *testing.T) {
	faults := map[string]func(*testbed.Proxy){"cut": (*testbed.Proxy).Cut, "silent": (*testbed.Proxy).GoSilent}
	for name, inject := range faults {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			owner, proxy := create(t, direct(t), pasur("")), testbed.NewProxy(t, server.Address)
			client := connect(t, proxy.Address, varaq.Config{Timeout: time.Second, Silence: 500 * time.Millisecond})
			var versions []int32
			for update, err := range client.GameByID(owner.ID()).Stream(t.Context()) {
				for _, event := range must(update, err)(t).GetEvents() {
					versions = append(versions, event.GetVersion())
				}
				if update.GetState().GetVersion() == 1 {
					inject(proxy)
					moveOnce(t, owner.AsSeat(0))
					must(owner.Abandon(t.Context()))(t)
				}
			}
			equal(t, versions, []int32{2, 3})
		})
	}
}

func TestASilentStreamIsReopenedAndRepeatsNoState(t *testing.T) {
	owner := create(t, direct(t), pasur(""))
	var opened atomic.Int32
	count := func(ctx context.Context, desc *grpc.StreamDesc, conn *grpc.ClientConn, method string, open grpc.Streamer, options ...grpc.CallOption) (grpc.ClientStream, error) {
		if opened.Add(1) == 3 {
			moveOnce(t, owner.AsSeat(0))
		}
		return open(ctx, desc, conn, method, options...)
	}
	client := connect(t, server.Address, varaq.Config{
		Silence: 700 * time.Millisecond, DialOptions: []grpc.DialOption{grpc.WithStreamInterceptor(count)},
	})
	next := pull(t, client.GameByID(owner.ID()).StreamAfter(t.Context(), 0))
	equal(t, next().GetEvents()[0].GetVersion(), 1)
	equal(t, next().GetState().GetVersion(), 2)
}

func TestTurnsResumeWithWhatWasMissedAndNoRepeat(t *testing.T) {
	backEnd, proxy := direct(t), testbed.NewProxy(t, server.Address)
	waiting := create(t, backEnd, pasur(t.Name()))
	next := pull(t, connect(t, proxy.Address, varaq.Config{}).Turns(t.Context(), t.Name()))
	equal(t, next().GetGameId(), waiting.ID())
	proxy.GoSilent()
	missed := create(t, backEnd, pasur(t.Name()))
	proxy.Cut()
	equal(t, next().GetGameId(), missed.ID())
	must(missed.Abandon(t.Context()))(t)
	equal(t, next().GetStatus(), pb.GameStatus_GAME_STATUS_ABANDONED)
}

func TestRetriesEndWithPatienceTheContextOrTheClient(t *testing.T) {
	hangsUp := testbed.NewProxy(t, "127.0.0.1:0").Address
	hasty := connect(t, hangsUp, varaq.Config{Patience: 300 * time.Millisecond})
	fails(t, errorOf(hasty.Rulesets(t.Context())), varaq.ErrUnavailable)

	patient := connect(t, hangsUp, varaq.Config{})
	brief, cancel := context.WithTimeout(t.Context(), 200*time.Millisecond)
	defer cancel()
	fails(t, errorOf(patient.Rulesets(brief)), context.DeadlineExceeded)
	time.AfterFunc(200*time.Millisecond, func() { patient.Close() })
	fails(t, errorOf(collect(patient.Turns(t.Context(), ""))), varaq.ErrClosed)
}

func TestTLSAndARateLimit(t *testing.T) {
	t.Parallel()
	ctx, folder := t.Context(), t.TempDir()
	must(exec.Command(testbed.Python, "-m", "trustme", "--dir", folder).Output())(t)
	strict := must(testbed.StartServer(
		"--tls-cert", folder+"/server.pem", "--tls-key", folder+"/server.key", "--rate-limit", "0.5", "--rate-burst", "1",
	))(t)
	t.Cleanup(func() { strict.Stop() })
	trust := &tls.Config{RootCAs: x509.NewCertPool()}
	trust.RootCAs.AppendCertsFromPEM(must(os.ReadFile(folder + "/client.pem"))(t))
	address := "https://" + strict.Address
	fails(t, errorOf(connect(t, address, varaq.Config{Patience: -1}).Rulesets(ctx)), varaq.ErrUnavailable)

	hasty := connect(t, address, varaq.Config{TLS: trust, Patience: -1})
	game := create(t, hasty, pasur(""))
	equal(t, fails(t, errorOf(game.State(ctx)), varaq.ErrRateLimited).RetryAfter > 0, true)

	attempts := 0
	count := func(ctx context.Context, method string, request, reply any, conn *grpc.ClientConn, invoke grpc.UnaryInvoker, options ...grpc.CallOption) error {
		attempts++
		return invoke(ctx, method, request, reply, conn, options...)
	}
	patient := connect(t, address, varaq.Config{TLS: trust, DialOptions: []grpc.DialOption{grpc.WithUnaryInterceptor(count)}})
	must(patient.GameByID(game.ID()).State(ctx))(t)
	equal(t, attempts, 2)
}
