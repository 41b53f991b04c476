import { languageOf } from '../claims/language.js'
import { inParallel, interleave } from '../parallel.js'
import { count } from '../render/text.js'
import type { Member } from '../sources/collection.js'
import { type Dossier, examine } from './dossier.js'
import type { Haul } from './gather.js'
import type { Run } from './run.js'
import { rankGiven, seat } from './select.js'

/** The note on a claim whose check was stopped. */
export const UNFINISHED = 'The run stopped before it was fully checked'

/** Judges a claim by the given sources and by what searches found, whichever side found it. */
export async function tryOn(
  run: Run,
  dossier: Dossier,
  { members, gaps, notes }: Haul,
  isBarred?: (member: Member) => Promise<boolean>,
): Promise<void> {
  for (const gap of gaps) dossier.gaps.add(gap)
  for (const note of notes) dossier.notes.add(note)
  const given = await rankGiven(run, dossier.claim, languageOf(dossier.claim))
  const unseen = [...new Set(interleave([given, members]))].filter((member) => !dossier.rulings.has(member))
  const barred = isBarred ? await inParallel(unseen, 4, isBarred) : []
  const candidates = unseen.filter((_, index) => !barred[index])
  const seated = await seat(run, candidates)
  await examine(run, dossier, seated)
  if (seated.length < candidates.length) {
    const left = count(candidates.length - seated.length, 'document')
    dossier.notes.add(`Not judged: ${left} that ranked lower, or repeat an origin that was judged`)
  }
  if (given.length < [...run.shelf.given].filter(({ failure }) => !failure).length) {
    dossier.notes.add('Of the given sources, only those that match its words best were looked at')
  }
  if (!run.search && run.options.sources) dossier.notes.add('Only the given sources were read')
}
