import { HEIGHTS } from './layout.js'

/** The style of `lineagePicture`. All of it is scoped to the picture, and it follows the system's light or dark theme. */
export const PICTURE_STYLE: string = `
.lineage, .page {
  --paper: #fff; --ground: #f6f7f9; --ink: #1b2027; --soft: #59636f; --rule: #dde1e7; --wash: #1b20270a; --mark: #ffe9a3;
  --copy: #1f62d0; --rewrite: #b25e00; --cite: #0b7f6f; --same: #8347cf; --site: #77703a; --alarm: #c8283c;
}
@media screen and (prefers-color-scheme: dark) {
  .lineage, .page {
    --paper: #181c22; --ground: #0f1216; --ink: #e5e9ef; --soft: #9ca7b4; --rule: #2f3640; --wash: #ffffff0b; --mark: #5d4b0e;
    --copy: #6ea8ff; --rewrite: #f0a548; --cite: #45c9b4; --same: #bd93f7; --site: #c4bb72; --alarm: #ff7b8a;
  }
}
.lineage { --labels: 36%; --edge: var(--soft); color: var(--ink); }
.lineage * { box-sizing: border-box; }
.lineage small, .lineage i { color: var(--soft); font-size: 12px; font-weight: 400; font-style: normal; }
.lineage :focus-visible { outline: 2px solid var(--copy); outline-offset: -2px; }
.lineage .tag { flex: none; padding: 0 7px; border: 1px solid var(--rule); border-radius: 9px; color: var(--soft); font-size: 11px; font-weight: 400; line-height: 16px; white-space: nowrap; vertical-align: middle; }
.lineage .tag.loop { border-color: var(--alarm); color: var(--alarm); }
.lineage .legend { display: flex; flex-wrap: wrap; gap: 4px 18px; margin: 0 0 12px; padding: 0; color: var(--soft); font-size: 13px; }
.lineage .legend li { display: flex; align-items: center; gap: 6px; }
.lineage .chart { min-width: 860px; border: 1px solid var(--rule); border-radius: 10px; background: var(--paper); overflow: clip; }
@media screen and (max-width: 920px) { .lineage { --labels: 30%; } .lineage .scroll { overflow-x: auto; } }
.lineage .axis { position: sticky; top: 0; z-index: 1; display: flex; align-items: center; border-bottom: 1px solid var(--rule); background: var(--paper); color: var(--soft); font-size: 12px; }
.lineage .axis span { flex: none; width: var(--labels); padding-left: 16px; }
.lineage .axis svg { flex: 1; }
.lineage text { fill: var(--soft); text-anchor: middle; font-variant-numeric: tabular-nums; }
.lineage .rows { position: relative; }
.lineage .rows h3 { height: ${HEIGHTS.heading}px; margin: 0; padding: 0 16px; background: var(--wash); font-size: 13px; line-height: ${HEIGHTS.heading}px; }
.lineage .rows h3 small { margin-left: 6px; }
.lineage .rows ul { margin: 0; padding: 0; list-style: none; }
.lineage .rows li { height: ${HEIGHTS.row}px; }
.lineage .rows li:hover, .lineage .rows li.near { background: var(--wash); }
.lineage .rows li a { display: flex; flex-direction: column; justify-content: center; width: var(--labels); height: 100%; padding: 0 8px 0 16px; color: inherit; font-size: 14px; line-height: 1.35; text-decoration: none; scroll-margin-top: 40px; }
.lineage .rows li a > span { display: flex; align-items: center; gap: 6px; }
.lineage .name, .lineage .rows li small { overflow: hidden; text-overflow: ellipsis; white-space: nowrap; }
.lineage .name.root { font-weight: 600; }
.lineage .plot { position: absolute; top: 0; left: var(--labels); width: calc(100% - var(--labels)); pointer-events: none; }
.lineage .plot svg { overflow: visible; }
.lineage .undated { fill: var(--wash); }
.lineage .tick { stroke: var(--rule); }
.lineage .break { stroke: var(--soft); stroke-width: 5; stroke-dasharray: 1 4; opacity: .6; }
.lineage .dot { fill: var(--paper); stroke: var(--ink); stroke-width: 1.75; }
.lineage .dot.root { fill: var(--ink); stroke: none; }
.lineage .ring { fill: none; stroke: var(--alarm); stroke-width: 1.5; }
.lineage .syndication { --edge: var(--copy); }
.lineage .derivation { --edge: var(--rewrite); }
.lineage .citation { --edge: var(--cite); }
.lineage .identity { --edge: var(--same); }
.lineage .publisher { --edge: var(--site); }
.lineage .loop { --edge: var(--alarm); }
.lineage .uncounted { --edge: var(--soft); }
.lineage .line, .lineage .reach { fill: none; vector-effect: non-scaling-stroke; }
.lineage .line { stroke: var(--edge); stroke-width: 1.75; }
.lineage .syndication .line, .lineage .identity .line { stroke-width: 2.75; }
.lineage .unsure .line { stroke-dasharray: 7 4; }
.lineage .uncounted .line { stroke-dasharray: 1 5; stroke-linecap: round; }
.lineage .reach { stroke: transparent; stroke-width: 12; pointer-events: stroke; }
.lineage .head { fill: var(--edge); pointer-events: fill; }
.lineage.pointing .edge:not(.near) { opacity: .2; }
.lineage .edge:focus-visible { outline: none; }
.lineage .edge:hover .reach, .lineage .edge:focus-visible .reach { stroke: var(--edge); opacity: .3; }
.lineage dialog { width: min(1080px, 94vw); max-height: 88vh; padding: 0; border: 1px solid var(--rule); border-radius: 12px; background: var(--paper); color: var(--ink); box-shadow: 0 16px 60px #0005; overflow-wrap: anywhere; }
.lineage dialog[open], .lineage dialog:target { display: flex; flex-direction: column; }
.lineage dialog:target:not([open]) { position: static; margin: 16px auto; }
.lineage dialog:not([open]) button { display: none; }
.lineage dialog::backdrop { background: #0007; }
.lineage dialog header { display: flex; align-items: center; justify-content: space-between; gap: 16px; padding: 14px 20px; border-bottom: 1px solid var(--rule); }
.lineage dialog h2 { margin: 0; font-size: 17px; }
.lineage dialog a { color: var(--copy); }
.lineage button { flex: none; padding: 5px 14px; border: 1px solid var(--rule); border-radius: 7px; background: var(--ground); color: inherit; font: inherit; cursor: pointer; }
.lineage .content { padding: 0 20px 16px; overflow: auto; }
.lineage blockquote { margin: 0; padding-inline-start: 12px; border-inline-start: 3px solid var(--rule); color: var(--soft); }
.lineage table { width: 100%; border-collapse: collapse; table-layout: fixed; }
.lineage th, .lineage td { padding: 12px 14px; border: 1px solid var(--rule); text-align: start; vertical-align: top; }
.lineage th { background: var(--wash); }
.lineage th em, .lineage th small { display: block; }
.lineage th em { color: var(--soft); font-size: 11px; font-style: normal; letter-spacing: .05em; text-transform: uppercase; }
.lineage td { line-height: 1.7; }
.lineage td span { color: var(--soft); }
.lineage mark { padding: 2px 0; border-radius: 2px; background: var(--mark); color: inherit; }
`

/** The style of a whole page, whose `main` element has the class `page`. */
export const PAGE_STYLE: string = `
:root { color-scheme: light dark; }
body { margin: 0; font: 15px/1.5 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
.page { box-sizing: border-box; min-height: 100vh; padding: 36px max(20px, 50% - 620px) 64px; background: var(--ground); color: var(--ink); }
.page h1 { margin: 0 0 4px; font-size: 28px; line-height: 1.25; }
.page .lead { margin: 0 0 22px; color: var(--soft); }
.page .notice { margin: 0 0 16px; padding: 12px 16px; border: 1px solid var(--rule); border-left: 4px solid var(--soft); border-radius: 8px; background: var(--paper); overflow-wrap: anywhere; }
.page .lineage + .notice { margin-top: 22px; }
.page .notice.doubt { border-left-color: var(--rewrite); }
.page .notice.fault { border-left-color: var(--alarm); }
.page .notice h2 { margin: 0; font-size: 15px; }
.page .notice ul { max-height: 40vh; margin: 4px 0 0; padding-left: 20px; overflow: auto; }
.page .notice code { color: var(--soft); font-size: 12px; }
@media print { .page .notice ul { max-height: none; } }
`
