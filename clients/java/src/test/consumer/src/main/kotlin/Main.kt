import dev.varaq.VaraqClient
import dev.varaq.VaraqException

fun main(args: Array<String>) {
    val (address, invite) = args
    VaraqClient.connect(address).use { client ->
        val game = client.game(client.game(invite).join("Kotlin").seatToken)
        game.connect().use { stream ->
            try {
                stream.move("jk")
            } catch (refusal: VaraqException.IllegalMove) {
                println(refusal.rule)
            }
            val turn = stream.first { it.state.legalMovesCount > 0 }.state
            stream.move(turn.legalMovesList.random(), turn.version)
        }
        val end = game.play { state -> state.legalMovesList.random() }
        val events = game.stream(0).use { updates -> updates.sumOf { it.eventsCount } }
        println("$events events")
        println("place ${end.seatsList[end.seat].place}")
    }
}
