package varaq_test

import (
	"fmt"
	"os"
	"os/exec"
	"testing"

	pb "varaq/varaqv1"
)

func TestAModuleOutsideTheCheckoutBuildsAndRunsTheExample(t *testing.T) {
	t.Parallel()
	folder := t.TempDir()
	run := func(command ...string) string {
		process := exec.CommandContext(t.Context(), command[0], command[1:]...)
		process.Dir, process.Stderr = folder, t.Output()
		process.Env = append(os.Environ(), "GOWORK=off")
		return string(must(process.Output())(t))
	}
	equal(t, os.CopyFS(folder, os.DirFS("examples/bot")), nil)
	run("go", "mod", "init", "example.com/mybot")
	run("go", "mod", "edit", "-require=varaq@v0.0.0", "-replace=varaq="+must(os.Getwd())(t))
	run("go", "mod", "tidy")
	run("go", "build")

	client, request := direct(t), pasur("")
	request.Lobby, request.Seats[1].Bot = true, pb.BotLevel_BOT_LEVEL_EASY
	created := must(client.CreateGame(t.Context(), request))(t)
	printed := run("./mybot", server.Address, created.GetSeatTokens()[0])
	final := must(client.GameByID(created.GetGameId()).State(t.Context()))(t)
	equal(t, final.GetStatus(), pb.GameStatus_GAME_STATUS_FINISHED)
	equal(t, printed, fmt.Sprintln("place", final.GetSeats()[0].GetPlace()))
}
