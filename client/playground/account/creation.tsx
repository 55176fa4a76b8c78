// A character for someone who has only played the word chain so far.
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Player } from '../../src/index.ts';
import { Form } from '../parts/form.tsx';
import { madang } from '../server/connection.ts';
import { wordingOf } from '../server/failures.ts';
import { Callings, characterOf, FIRST_BUILD, OwnBuild } from './build.tsx';
import { NameField, useOwnName } from './name.tsx';

export function Creation({ player }: { player: Player }): JSX.Element {
  const nickname = useOwnName(player);
  const [typed, setTyped] = useState<string>();
  const [build, setBuild] = useState(FIRST_BUILD);
  const name = typed ?? nickname ?? '';
  const create = async (): Promise<string | void> => {
    const character = characterOf(name, build);
    const made = await madang.call('character', { action: 'create', character });
    if (!made.success) return wordingOf(made);
  };
  return (
    <section class="panel">
      <div class="scroll padded">
        <Form class="narrow" send={create}>
          <h2 class="title">캐릭터 만들기</h2>
          <p>모험을 떠나고 사람들과 이야기하려면 캐릭터가 있어야 합니다.</p>
          <NameField name={name} onName={setTyped} />
          <Callings build={build} onBuild={setBuild} />
          <OwnBuild build={build} onBuild={setBuild} />
          <button class="primary">캐릭터 만들기</button>
        </Form>
      </div>
    </section>
  );
}
