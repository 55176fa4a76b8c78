// Whether the visitor sees the gate, the game, or the reason why neither opens.
import type { ComponentChildren, FunctionComponent, JSX } from 'preact';
import type { Failed, Madang } from '../src/index.ts';
import { MadangProvider, useGame } from '../src/react/index.ts';
import { Gate } from './account/gate.tsx';
import { SignOut } from './account/sign-out.tsx';
import { followMatches } from './frame/follow-matches.ts';
import { Frame } from './frame/frame.tsx';
import { Opening } from './frame/opening.tsx';
import { Overlays } from './frame/overlays.tsx';
import { tellOfFights } from './mud/news.ts';
import { tell } from './page/notices.ts';
import { tellOfWhispers } from './people/whispers.ts';
import { useCatalogLoading } from './server/catalog.ts';
import { isBannedByAuth, madang } from './server/connection.ts';
import { wordingOf } from './server/failures.ts';
import { hasTriedGate, isEntering, isSignedIn, takeEmailLink } from './server/session.ts';
import { tellOfRoom } from './word/news.ts';

/** Its types are React's, for which the build puts Preact in. */
const Provider = MadangProvider as unknown as FunctionComponent<{
  client: Madang;
  onError: (failure: Failed) => void;
  children: ComponentChildren;
}>;

followMatches();
tellOfFights();
tellOfRoom();
tellOfWhispers();
void takeEmailLink();

function tellOfFailure(failure: Failed): void {
  // A skirmish ends between two polls, and the result that is about to show says enough.
  if (failure.code !== 'not_in_skirmish') tell(wordingOf(failure));
}

function Screen(): JSX.Element {
  const { hasCatalog, catalogError } = useCatalogLoading();
  const { player, world, ban, online, syncError } = useGame();
  // After a reload, only the server can say that an entering guest still has no name.
  const isNameless = isEntering.value && (hasTriedGate.value || player !== null);
  const isAtGate = !isSignedIn.value || isNameless;

  const refusal =
    ban?.message ||
    (isBannedByAuth.value && '이용이 정지된 계정입니다.') ||
    (syncError?.code === 'no_profile' && syncError.message);
  if (refusal && isSignedIn.value) {
    return (
      <Opening refusal={refusal}>
        <SignOut />
      </Opening>
    );
  }
  if (hasCatalog && isAtGate) return <Gate />;
  if (hasCatalog && player && world) return <Frame key={player.id} player={player} world={world} />;
  const failure = catalogError ?? syncError;
  return <Opening trouble={online ? failure?.message : '서버에 연결할 수 없습니다.'} />;
}

export function App(): JSX.Element {
  return (
    <Provider client={madang} onError={tellOfFailure}>
      <Screen />
      <Overlays />
    </Provider>
  );
}
