import { PICTURE_STYLE } from '../render/html/style.js'
import { VIEW_STYLE } from '../report/views/style.js'

/** The report's styles, with DSH's theme in place of the system's. */
const SHARED = (VIEW_STYLE + PICTURE_STYLE).replaceAll(
  '@media screen and (prefers-color-scheme: dark)',
  'body[data-ds-dark-theme] &',
)

const OWN = `
&.ddr.ddr :is(.evidence-view, .lineage) {
  --paper: var(--dsw-alias-bg-layer-2); --ground: var(--dsw-alias-interactive-bg-hover); --rule: var(--dsw-alias-border-l2);
  --ink: var(--dsw-alias-label-primary); --soft: var(--dsw-alias-label-secondary); --faint: var(--dsw-alias-label-tertiary);
}
.evidence-view {
  display: contents; font-size: 14px; line-height: 1.55;
  :where(*) { box-sizing: border-box; }
  :where(p, h2, h3, h4, dl, dd, blockquote) { margin: 0; }
  :where(button, input, select, textarea) { color: inherit; font: inherit; }
  :where(button) { padding: 0; border: 0; background: none; cursor: pointer; }
  :focus-visible { outline: 2px solid var(--dsw-alias-state-business-primary); outline-offset: 1px; }
  h2 { font-size: 16px; font-weight: 500; }
  h3 { font-size: 15px; font-weight: 500; }
  h4, legend { color: var(--soft); font-size: 13px; font-weight: 500; }
  pre { max-height: 320px; margin: 0; padding: 12px 14px; overflow: auto; border-radius: 10px; background: var(--ground); font: 12.5px/1.6 var(--ds-font-family-code); white-space: pre-wrap; }
  .shared { display: contents; }
  .icon { flex: none; width: 15px; height: 15px; fill: none; stroke: currentColor; stroke-width: 1.3; stroke-linecap: round; stroke-linejoin: round; }
  .hint { color: var(--soft); font-size: 12.5px; font-weight: 400; }
  .reason::first-letter { text-transform: uppercase; }
  .row { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 10px; }
  .row.tight, .row.spread { flex-wrap: nowrap; }
  .row.spread { justify-content: space-between; gap: 20px; }
  .grow { flex: 1; }
  .part { display: flex; flex-direction: column; gap: 12px; min-width: 0; }
  .part > .row + p.hint { margin-top: -10px; }
  .outcome { flex: none; color: var(--tone); font-size: 13px; }
  .notice { padding: 7px 12px; border-radius: 8px; background: color-mix(in srgb, var(--tone) 11%, transparent); font-size: 13px; }
  .notice.doubt { background: color-mix(in srgb, var(--dsw-alias-state-warn-primary) 15%, transparent); }
  .notice b { color: var(--tone); font-weight: 600; }
  .lines { margin: 0; padding-left: 18px; color: var(--soft); font-size: 13px; }

  .button { display: inline-flex; flex: none; align-items: center; justify-content: center; gap: 5px; height: 28px; padding: 0 12px; border-radius: 14px; font-size: 13px; white-space: nowrap; }
  .button[aria-disabled=true] { opacity: .4; cursor: default; }
  .button.outline { box-shadow: inset 0 0 0 1px var(--rule); }
  .button:is(.outline, .ghost):hover { background: var(--ground); }
  .button.primary { height: 32px; padding: 0 16px; border-radius: 16px; background: var(--dsw-alias-button-primary-fill); color: var(--dsw-alias-label-primary-foreground); font-weight: 500; }
  .button.primary:hover { background: var(--dsw-alias-button-primary-hover); }
  .button.danger { background: var(--bad); color: var(--paper); font-weight: 500; }
  .button.ghost { padding: 0 8px; color: var(--soft); }
  .button.round { width: 28px; padding: 0; }
  .button.muted { color: var(--faint); }
  .button.trigger { font-weight: 500; }
  @container (width <= 560px) { .trigger span { display: none; } }
  .link { align-self: flex-start; margin-left: 20px; color: var(--link); font-size: 13px; }
  .cite { min-width: 20px; margin-left: 4px; padding: 0 5px; border-radius: 6px; background: color-mix(in srgb, var(--link) 13%, transparent); color: var(--link); font-size: 12px; font-weight: 600; line-height: 18px; vertical-align: 1px; }
  .cite:is(:hover, [aria-expanded=true]) { background: var(--link); color: var(--paper); }

  .opener { display: flex; align-items: center; gap: 8px; width: 100%; min-height: 24px; border-radius: 6px; text-align: start; white-space: nowrap; }
  .opener > .icon { width: 12px; height: 12px; color: var(--faint); stroke-width: 1.7; }
  .opener[aria-expanded=true] > .icon { rotate: 90deg; }
  .opener:hover > .icon { color: var(--ink); }
  .opener bdi, .question, .step { min-width: 0; overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
  .opened { display: flex; flex-direction: column; gap: 8px; margin: 4px 0 6px 20px; }
  .opened:empty { display: none; }
  :is(.tool, .flat) > .opened, .opened:has(> div > .shared > .lineage) { margin-left: 0; }
  .fold > .opener { color: var(--soft); font-size: 13px; }
  .tool > .opener { color: var(--soft); }
  .tool > .opener > span { flex: none; }
  .tool > .opener > .outcome { flex: 0 1 auto; overflow: hidden; font-size: inherit; text-overflow: ellipsis; }
  .tool > .opener > .outcome.quiet { color: var(--faint); }
  .tool > .opener > :is(.outcome, .subject:not(:empty))::before { content: "·"; margin-right: 8px; color: var(--faint); }
  .subject { flex: 1; color: var(--faint); }

  .card { border: 1px solid var(--rule); border-radius: 12px; }
  .card > .notice { margin: 12px; }
  .item { display: flex; flex-direction: column; gap: 3px; padding: 12px 16px; }
  .item:empty { display: none; }
  .card > * + .item { border-top: 1px solid var(--rule); }
  .item > h3 { margin: 2px 0; }
  .item > :is(.notice, .row:not(:first-child)) { margin: 4px 0; }
  .item .tallies { margin: 0; gap: 2px 16px; }
  .unchecked .good { --tone: var(--soft); }
  .badge.status { padding: 2px 10px; }
  .conclusion { margin-bottom: 4px; font-size: 15px; line-height: 1.7; }
  .citation-row > .opener { font-size: 13px; }
  .citation-row > .opener b { flex: none; color: var(--tone); font-weight: 600; }
  .citation-row .glimpse { flex: 1; color: var(--faint); }
  .citation-row > [aria-expanded=true] .glimpse { display: none; }
  .citation-row > .opener .flag { overflow: hidden; text-overflow: ellipsis; }
  .passage > p { margin: 0 0 6px; }
  .passage .context { padding: 12px 16px; font-family: inherit; font-size: 14px; line-height: 1.75; }
  .passage footer { margin-top: 8px; }
  .passage footer b { font-weight: 500; }
  .passage footer b.bad { color: var(--doubt); }
  .passage .live { padding: 4px 12px; border-radius: 14px; background: none; box-shadow: inset 0 0 0 1px var(--rule); color: var(--ink); font-weight: 400; }
  .passage .live:hover { background: var(--ground); }
  .item > .shared > :is(blockquote, .diff) { margin: 3px 0; }
  .diff { display: grid; grid-template-columns: auto 1fr; align-items: baseline; gap: 4px 14px; }
  .diff dt { color: var(--soft); font-size: 12.5px; }
  pre > :is(del, ins) { display: block; border-radius: 0; font-weight: 400; text-decoration: none; }
  .edit_apply > .opened { display: grid; gap: 8px; }
  del, ins { padding: 1px 3px; border-radius: 4px; font-weight: 600; }
  del { background: color-mix(in srgb, var(--bad) 15%, transparent); color: var(--bad); }
  ins { background: var(--mark); text-decoration: none; }
  .lineage .chart { min-width: 620px; }
  .lineage .scroll { overflow-x: auto; }
  .lineage .axis { position: static; font-size: 10px; }
  .lineage dialog .content > * { margin-top: 12px; }
  .lineage blockquote:empty { display: none; }

  .spinner { flex: none; width: 14px; height: 14px; border: 1.5px solid var(--rule); border-top-color: var(--dsw-alias-state-business-primary); border-radius: 50%; animation: ddr-spin 1s linear infinite; }
  @media (prefers-reduced-motion) { .spinner { animation: none; } }
  .progress { display: flex; align-items: center; gap: 10px; padding: 8px 12px; border: 1px solid var(--rule); border-radius: 12px; font-variant-numeric: tabular-nums; }
  .progress > div { flex: 1; min-width: 0; }
  .step { color: var(--soft); font-size: 13px; }
  .step b { margin-right: 4px; color: var(--ink); font-weight: 500; }
  .step bdi:not(:empty)::before { content: "·"; margin-right: 8px; }
  .dock { flex: none; width: calc(100% - 2 * var(--dsh-composer-side-clearance) - 4 * var(--dsh-composer-dock-inset)); max-width: calc(var(--dsh-composer-card-max-width) - 4 * var(--dsh-composer-dock-inset)); max-height: 30vh; margin: 0 auto; overflow: auto; border: 1px solid var(--dsw-alias-border-l1); border-radius: 12px; background: var(--dsw-specific-tip); }
  .dock > ul { margin: 0; padding: 0; list-style: none; }
  .dock > ul > li { padding: 5px 6px 5px 12px; }
  .dock > ul > li + li { border-top: 1px solid var(--rule); }
  .dock > ul > li > .row { min-height: 28px; }
  .dock > ul > li > .row > .hint { flex: none; margin-right: 4px; }
  .dock .progress { padding: 0 0 3px 1px; border: 0; }
  .question { flex: 1; font-size: 13px; font-weight: 500; }

  .modal { width: min(820px, 100vw - 32px); max-width: none; max-height: calc(100vh - 48px); padding: 0; border: 0; border-radius: 24px; background: var(--paper); box-shadow: var(--dsw-shadow-lv3); color: var(--ink); cursor: auto; white-space: normal; }
  .modal.narrow { width: min(620px, 100vw - 32px); }
  .modal[open] { display: flex; flex-direction: column; }
  .modal::backdrop { background: var(--dsw-alias-bg-mask-1, #0000003d); backdrop-filter: var(--dsw-mask-blur); }
  .modal > header { display: flex; flex: none; align-items: center; justify-content: space-between; gap: 16px; padding: 18px 16px 10px 24px; }
  .modal > header h2 { max-height: 4.7em; overflow: hidden; }
  .modal-body { display: flex; flex-direction: column; gap: 24px; padding: 4px 24px 24px; overflow: auto; }

  input:is([type=text], [type=password]), select, textarea { width: 100%; min-width: 0; min-height: 32px; padding: 4px 10px; border: 1px solid var(--rule); border-radius: 8px; background: var(--paper); font-size: 13px; }
  textarea { padding: 10px 12px; border-radius: 12px; font-size: 15px; resize: vertical; }
  :is(input[type=text], input[type=password], select, textarea):focus-visible { outline-offset: -1px; outline-width: 1px; }
  ::placeholder { color: var(--faint); }
  input { margin: 0; accent-color: var(--dsw-alias-state-business-primary); }
  [aria-invalid=true][id][id] { border-color: var(--bad); outline-color: var(--bad); }
  fieldset { min-width: 0; margin: 0; padding: 0; border: 0; }
  legend { margin-bottom: 6px; padding: 0; }
  .choices { display: flex; flex-wrap: wrap; gap: 4px 16px; font-size: 13px; }
  .choices label { display: inline-flex; align-items: center; gap: 6px; }
  .modes { display: grid; gap: 2px; }
  .modes label { display: flex; align-items: center; gap: 10px; padding: 7px 12px; border-radius: 10px; cursor: pointer; }
  .modes label:is(:hover, :has(:checked)) { background: var(--ground); }
  .modes b { flex: 1; font-weight: 500; white-space: nowrap; }
  .settings { width: 100%; }
  select option { background: var(--paper); }
  .tabs { display: flex; gap: 22px; border-bottom: 1px solid var(--rule); }
  .tabs button { margin-bottom: -1px; padding: 4px 0 8px; border-bottom: 2px solid transparent; color: var(--soft); }
  .tabs [aria-pressed=true] { border-color: var(--ink); color: var(--ink); }
  .settings form > section { margin-top: 8px; }
  .field { display: grid; grid-template-columns: 1fr 250px; align-items: center; gap: 6px 20px; padding: 10px 0; border-bottom: 1px solid var(--rule); }
  .field > .notice { grid-column: 1 / -1; }
  .field :is(input, select) { scroll-margin: 140px; }
  .saving { position: sticky; bottom: -24px; display: grid; gap: 8px; margin: -13px 0 -24px; padding: 12px 0 16px; border-top: 1px solid var(--rule); background: var(--paper); }
  .counts { display: grid; grid-template-columns: repeat(4, 1fr); gap: 8px; }
  .counts div { padding: 8px 12px; border-radius: 10px; background: var(--ground); }
  .counts dt { color: var(--soft); font-size: 12.5px; }
  .counts dd { font-size: 18px; font-weight: 500; }
  @media (width <= 720px) { .field { grid-template-columns: 1fr; } .counts { grid-template-columns: 1fr 1fr; } }
}
`

/** The client's whole style sheet. Every rule lies under the class `ddr`, so none reaches DSH's own page. */
export const STYLE = `@keyframes ddr-spin { to { rotate: 1turn; } }\n.ddr { display: contents; ${SHARED} ${OWN} }`
