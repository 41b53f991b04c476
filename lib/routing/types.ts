/** A protocol for one kind of work. */
export type Lane = 'execution' | 'reasoning' | 'evidence' | 'transfer' | 'reproduction' | 'audit'

/** What a request asks for. */
export interface Route {
  /** Empty for a trivial request. Lanes that these imply are not listed. */
  lanes: Lane[]
  /** Whether it asks for more agents than one. */
  collaboration: boolean
}

/** Every lane, in the order in which they are listed. */
export const LANES: readonly Lane[] = ['execution', 'reasoning', 'evidence', 'transfer', 'reproduction', 'audit']
