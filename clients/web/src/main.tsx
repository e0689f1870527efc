import "./styles/index.css";
import { render } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { type Address, address } from "./address.js";
import { Home } from "./home/home.js";
import { Invitation } from "./home/invitation.js";
import { preferences } from "./preferences.js";
import { connection, lacksPlugin } from "./service.js";
import { useStore } from "./store.js";
import { HostedTable } from "./table/hosted.js";
import { t } from "./text/index.js";
import { ruleText } from "./text/refusals.js";
import { TournamentPage } from "./tournament/page.js";

function pageAt(place: Address) {
  if (place.tournament)
    return <TournamentPage key={place.tournament} token={place.tournament} place={place} />;
  if (place.seat) return <HostedTable key={place.seat} token={place.seat} place={place} />;
  if (place.invite) return <Invitation key={place.invite} token={place.invite} />;
  if (place.watch) return <HostedTable key={place.watch} token={place.watch} place={place} />;
  return <Home />;
}

function App() {
  const { language } = useStore(preferences);
  const isConnected = useStore(connection) === "connected";
  const outage = useStore(lacksPlugin) ? ruleText("missing_plugin") : t("reconnecting");
  useLayoutEffect(() => {
    document.documentElement.lang = language;
    document.documentElement.dir = language === "fa" ? "rtl" : "ltr";
  }, [language]);
  return (
    <>
      {pageAt(useStore(address))}
      <div role="status">{!isConnected && <p class="offline">{outage}</p>}</div>
    </>
  );
}

render(<App />, document.body);
