import "./player.css";
import { backend, reasonOf } from "../../backend";
import { t } from "../../shared/i18n";
import { typedName } from "../../shared/names";
import { settings } from "../../shared/settings";
import { hasServer } from "../../shared/site";
import {
  ConfirmButton,
  LONGEST_NAME,
  PageBar,
  PageTitle,
  PortraitChoice,
  Problem,
  TextField,
  useLoaded,
} from "../../shared/ui";
import { Transfer } from "../backup/Transfer";
import { DeviceList } from "./Devices";
import { Ended } from "./Ended";
import { Recovery } from "./Recovery";
import { syncSettings, takeLeave } from "./sync";

export function PlayerScreen() {
  const { name } = settings.value;
  return (
    <main class="page narrow player">
      <PageBar />
      <Ended />
      <section class="sheet paper stack">
        <PageTitle text={t("player.title")} />
        <TextField
          label={t("friends.your_name")}
          autocomplete="nickname"
          maxLength={LONGEST_NAME}
          placeholder={t("home.default_name")}
          value={name}
          onChange={(name) => settings.patch({ name })}
        />
        <PortraitChoice place={0} name={typedName(name) || t("home.default_name")} />
      </section>
      {hasServer && <OnTheServer />}
      <Transfer />
      {hasServer && <Deletion />}
    </main>
  );
}

function OnTheServer() {
  const { value, problem, reload } = useLoaded("devices", () =>
    syncSettings().then(() => backend.listDevices()),
  );
  if (!value) return <Problem reason={problem} retry={reload} />;
  return (
    <>
      <DeviceList {...value} reload={reload} />
      <Recovery {...value} reload={reload} />
    </>
  );
}

function Deletion() {
  const erase = async () => {
    await backend.deletePlayer().catch((error) => {
      if (reasonOf(error).code !== "player.gone") throw error; // or else an earlier try went through
    });
    await takeLeave();
  };
  return (
    <ConfirmButton
      icon="bin"
      class="bad"
      data-action="delete"
      label={t("player.delete")}
      answer={t("player.delete_for_good")}
      act={erase}
    >
      <p>{t("player.delete_help")}</p>
      <p>{t("player.delete_rest")}</p>
    </ConfirmButton>
  );
}
