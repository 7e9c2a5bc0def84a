import java.net.URI;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import org.openapitools.client.ApiClient;
import org.openapitools.client.api.AccountsApi;
import org.openapitools.client.api.MatchesApi;
import org.openapitools.client.model.*;

/** Plays a match of each game that it is given, through a generated client. */
public class Play {
  public static void main(String[] arguments) throws Exception {
    var client = new ApiClient();
    client.updateBaseUri(arguments[0]);
    var json = client.getObjectMapper();
    var token = new AccountsApi(client).createGuest(null, new NewGuest()).getToken();
    client.setRequestInterceptor(request -> request.header("Authorization", "Bearer " + token));
    var matches = new MatchesApi(client);

    for (var game : List.of(arguments).subList(1, arguments.length)) {
      var wish = json.readValue(game, NewMatch.class);
      var state = matches.createMatch(wish, null);
      while (state.getResult() == null) {
        if (state.getTurn() != 0) {
          Thread.sleep(20);
          state = matches.getMatch(state.getId());
          continue;
        }
        var offered = state.getLegal().get(state.getLegal().size() - 1).getAction();
        var move = new Act().seq(state.getSeq()).action(action(offered));
        state = matches.act(state.getId(), move).getState();
      }
      var events = matches.listEvents(state.getId(), 0, null, null).getEvents();
      var address = URI.create(arguments[0] + "/v1/matches/" + state.getId());
      var text = client.getHttpClient()
          .send(HttpRequest.newBuilder(address).build(), HttpResponse.BodyHandlers.ofString())
          .body();
      System.out.println(String.join(" ", state.getGame(), state.getResult().getReason(),
          kind(events.get(0)), kind(json.readValue(text, GamePlay.class))));

      var newer = text.replace('"' + state.getGame() + '"', "\"newer\"")
          .replaceAll("\"round\":\\d+", "\"round\":\"first\"");
      var cheer = "{\"seq\": 9, \"at\": \"2026-03-01T19:30:00.000Z\", \"type\": \"cheered\"}";
      System.out.println(String.join(" ", json.readValue(newer, State.class).getGame(),
          kind(json.readValue(cheer, Event.class)), kind(json.readValue(newer, GamePlay.class))));
    }
  }

  static ActAction action(OfferedAction offered) {
    return switch (offered.getType()) {
      case "score" -> new ActAction(new Score().type(Score.TypeEnum.SCORE)
          .category(Score.CategoryEnum.fromValue(offered.getCategory())));
      case "bank" -> new ActAction(new Bank().type(Bank.TypeEnum.BANK).hold(offered.getHold()));
      default -> new ActAction(new Roll().type(Roll.TypeEnum.ROLL).hold(offered.getHold()));
    };
  }

  static String kind(AbstractOpenApiSchema union) {
    return union.getActualInstance().getClass().getSimpleName();
  }
}
