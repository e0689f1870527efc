package varaq_test

import (
	"slices"
	"testing"
	"time"

	"varaq"
	"varaq/internal/testbed"
	pb "varaq/varaqv1"
)

func chatty() *pb.CreateGameRequest {
	request := pasur("")
	request.Chat = pb.Chat_CHAT_TEXT
	return request
}

func contents(messages []*pb.ChatMessage) (all []string) {
	for _, message := range messages {
		all = append(all, message.GetText()+message.GetReaction())
	}
	return all
}

// hearUntil returns what is said on a stream, as far as a last message.
func hearUntil(t *testing.T, stream *varaq.PlayStream, last string) (said []string) {
	readUntil(t, stream, func(update *pb.PlayResponse) bool {
		said = append(said, contents(update.GetMessages())...)
		return slices.Contains(said, last)
	})
	return said
}

func TestChatBySingleCalls(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	fails(t, errorOf(create(t, client, pasur("")).AsSeat(0).Say(ctx, "hi")), varaq.ErrChatOff)

	owner := create(t, client, chatty())
	for i, reaction := range varaq.Reactions() {
		equal(t, must(owner.AsSeat(int32(i%2)).React(ctx, reaction))(t).GetReaction(), reaction)
	}
	equal(t, contents(must(owner.Messages(ctx, 8, 0))(t)), []string{"hurry", "good_game"})
}

func TestAWaitForMessagesMayOutlastTheTimeout(t *testing.T) {
	ctx, owner := t.Context(), create(t, direct(t), chatty())
	hasty := connect(t, server.Address, varaq.Config{Timeout: time.Second, Patience: -1})
	time.AfterFunc(1500*time.Millisecond, func() { owner.AsSeat(1).Say(ctx, "سلام") })
	equal(t, contents(must(hasty.GameByID(owner.ID()).Messages(ctx, 0, varaq.LongestWait))(t)), []string{"سلام"})
}

func TestASixthMessageIsRefusedWithNoRetry(t *testing.T) {
	ctx, seat := t.Context(), create(t, direct(t), chatty()).AsSeat(0)
	stream := open(t, seat)
	for i := range int32(5) {
		equal(t, must(stream.React(ctx, "wow"))(t).GetMessageNumber(), i+1)
	}
	for _, err := range []error{errorOf(stream.Say(ctx, "more")), errorOf(seat.Say(ctx, "more"))} {
		refusal := fails(t, err, varaq.ErrRateLimited)
		equal(t, []any{refusal.Rule(), refusal.RetryAfter > 0}, []any{"chat_pace", true})
	}
	equal(t, must(stream.Move(ctx, "resign"))(t).GetVersion(), 2)
}

func TestChatCrossesBreaksWithNoGapOrRepeat(t *testing.T) {
	ctx, proxy, owner := t.Context(), testbed.NewProxy(t, server.Address), create(t, direct(t), chatty())
	other := owner.AsSeat(1)
	must(other.Say(ctx, "skipped"))(t)
	must(other.Say(ctx, "earlier"))(t)
	seat, _ := loggedSeat(t, proxy.Address, owner)
	stream := open(t, seat, varaq.AfterMessage(1))

	proxy.LoseNextRequest("request lost")
	equal(t, must(stream.Say(ctx, "request lost"))(t).GetMessageNumber(), 3)
	proxy.LoseNextReplyTo("answer lost")
	equal(t, must(stream.Say(ctx, "answer lost"))(t).GetMessageNumber(), 4)
	equal(t, proxy.RequestsLost.Load()+proxy.RepliesLost.Load(), 2)
	proxy.GoSilent()
	must(other.Say(ctx, "in the break"))(t)
	proxy.Cut()
	equal(t, hearUntil(t, stream, "in the break"), []string{"earlier", "request lost", "answer lost", "in the break"})
}

func TestPresenceFollowsASeatsStream(t *testing.T) {
	ctx, client := t.Context(), direct(t)
	created := must(client.CreateGame(ctx, pasur("")))(t)
	owner := client.GameByID(created.GetGameId())
	watcher := open(t, owner)
	equal(t, watcher.Presence(), []bool{false, false})
	awaitPresence := func(want ...bool) {
		readUntil(t, watcher, func(update *pb.PlayResponse) bool {
			return slices.Equal(update.GetPresence().GetConnected(), want)
		})
		equal(t, watcher.Presence(), want)
		equal(t, must(owner.Presence(ctx))(t), want)
	}
	awaitPresence(false, false)

	seat := open(t, must(client.Game(created.GetSeatTokens()[1]))(t))
	awaitPresence(false, true)
	seat.Close()
	awaitPresence(false, false)
}

func TestAStreamOutlastsItsGameAndOffersTheRematchOnce(t *testing.T) {
	ctx, proxy, owner := t.Context(), testbed.NewProxy(t, server.Address), create(t, direct(t), chatty())
	seat, _ := loggedSeat(t, proxy.Address, owner)
	stream := open(t, seat, varaq.AfterVersion(0))
	must(stream.Move(ctx, "resign"))(t)
	readToTheEnd(t, stream, func(*pb.State) {})
	equal(t, stream.NextGameID(), "")

	id := must(owner.AsSeat(1).Rematch(ctx))(t).GetGameId()
	offer := readUntil(t, stream, func(update *pb.PlayResponse) bool { return update.GetNextGameId() != "" })
	equal(t, []string{offer.GetNextGameId(), offer.GetState().GetNextGameId(), stream.State().GetNextGameId()}, []string{id, id, id})

	proxy.Cut()
	must(stream.React(ctx, "good_game"))(t)
	next := pull(t, stream.Updates())()
	equal(t, contents(next.GetMessages()), []string{"good_game"})
	equal(t, next.GetNextGameId() == "" && next.GetState() == nil && next.GetPresence() == nil, true)
	equal(t, stream.NextGameID(), id)
}
