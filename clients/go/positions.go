package varaq

import (
	"cmp"

	"google.golang.org/protobuf/proto"

	pb "varaq/varaqv1"
)

// gameUpdate is a message of either of a game's streams.
type gameUpdate interface {
	GetEvents() []*pb.Event
	GetState() *pb.State
}

// streamPosition points just past what a game's stream has brought.
type streamPosition struct {
	afterVersion *int32
	shownVersion int32
}

// isNews is false for a keep-alive, and for the state that a resumed stream repeats.
func (p *streamPosition) isNews(update gameUpdate) bool {
	version := update.GetState().GetVersion()
	if events := update.GetEvents(); len(events) > 0 {
		version = events[len(events)-1].GetVersion()
	} else if version == 0 || version == p.shownVersion {
		return false
	}
	p.afterVersion, p.shownVersion = &version, update.GetState().GetVersion()
	return true
}

// playPosition points just past what a play stream has brought.
type playPosition struct {
	streamPosition
	afterMessage  int32
	shownPresence *pb.Presence
	shownRematch  bool
}

// keepNews clears from an update what a resumed stream repeats.
func (p *playPosition) keepNews(update *pb.PlayResponse) {
	if p.shownRematch {
		update.NextGameId = ""
	}
	// A rematch changes the state, but makes no version.
	if !p.isNews(update) && update.NextGameId == "" {
		update.State = nil
	}
	if proto.Equal(update.Presence, p.shownPresence) {
		update.Presence = nil
	}
	for _, message := range update.Messages {
		p.afterMessage = message.GetNumber()
	}
	p.shownPresence = cmp.Or(update.Presence, p.shownPresence)
	p.shownRematch = p.shownRematch || update.NextGameId != ""
}

// Any number of games may be waiting, so the memory of turns needs a bound.
const mostGamesRemembered = 100_000

// turnPosition points just past the endings that a stream of turns has brought.
type turnPosition struct {
	after string
	// seen holds each waiting game's last version, since a resumed stream sends its turn again.
	seen map[string]int32
}

// isNews is false for a message with no turn, and for a turn that a resumed stream repeats.
func (p *turnPosition) isNews(message *pb.StreamTurnsResponse) bool {
	turn := message.GetTurn()
	p.after = cmp.Or(turn.GetCursor(), message.GetCursor(), p.after)
	if turn == nil || turn.GetVersion() == p.seen[turn.GetGameId()] {
		return false
	}
	if len(p.seen) >= mostGamesRemembered {
		clear(p.seen)
	}
	if len(turn.GetToAct()) == 0 {
		delete(p.seen, turn.GetGameId())
	} else {
		p.seen[turn.GetGameId()] = turn.GetVersion()
	}
	return true
}
