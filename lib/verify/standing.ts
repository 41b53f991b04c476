import { checkPapers } from '../check/papers.js'
import { assessCredibility } from '../credibility/index.js'
import type { Credibility, CredibilityInput, Ratings } from '../credibility/types.js'
import type { Member } from '../sources/collection.js'
import type { Network } from '../sources/remote/network.js'
import type { EvidenceSource } from './types.js'

/** What a document's word is worth. */
export interface Standing {
  standing: EvidenceSource['standing']
  credibility: Credibility
  /** What is known against it, or could not be found out, in words. */
  remark: string | null
}

/** Weighs a document by its own title and metadata and, with `lookUp`, by the registries' record of it. */
export async function assess(
  member: Member & Pick<CredibilityInput, 'retracted' | 'work'>,
  lookUp: boolean,
  network: Network,
  reputation: Ratings | undefined,
): Promise<Standing> {
  const papers = await checkPapers({ entries: [], links: [] }, [member], lookUp, network)
  const paper = papers.find(({ status }) => status === 'RETRACTED') ?? papers[0]
  const work = paper?.work ?? member.work
  const declared =
    member.retracted ||
    ['retracted', 'withdrawn'].includes(work?.standing ?? '') ||
    /^retract/i.test(member.articleType ?? '')
  const retracted = paper?.status === 'RETRACTED' || Boolean(declared)
  const credibility = assessCredibility({ ...member, work, retracted }, { reputation })
  if (retracted) {
    const remark = paper?.status === 'RETRACTED' ? paper.reason : 'its metadata marks it as retracted'
    return { standing: 'retracted', credibility, remark }
  }
  const remark = paper && paper.status !== 'FOUND' ? paper.reason : null
  const unreviewed =
    credibility.kind === 'preprint' ||
    work?.review === 'preprint' ||
    (Boolean(member.arxivId) && !member.doi && !member.venue) ||
    /^(?:preprint|posted-content)$/i.test(member.articleType ?? '')
  if (unreviewed && !work?.publishedVersion) return { standing: 'preprint', credibility, remark }
  return { standing: work?.standing === 'concern' ? 'concern' : null, credibility, remark }
}
