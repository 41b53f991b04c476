/** The style of a report's page, beside `VIEW_STYLE` and `PICTURE_STYLE`. */
export const REPORT_STYLE: string = `
:root { color-scheme: light dark; }
body { margin: 0; font: 15px/1.55 system-ui, "Segoe UI", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", sans-serif; }
.report { box-sizing: border-box; min-height: 100vh; padding: 56px max(18px, 50% - 450px) 72px; background: var(--ground); }
.report :focus-visible { outline: 2px solid var(--link); outline-offset: 2px; }
.report .eyebrow, .report > section > h2 { margin: 0 0 12px; color: var(--soft); font-size: 12.5px; font-weight: 600; letter-spacing: .07em; text-transform: uppercase; }
.report > section > h2:lang(zh) { font-size: 15px; }
.report h1 { margin: 0 0 12px; font: 600 clamp(25px, 4.5vw, 36px)/1.25 var(--serif); letter-spacing: -.01em; }
.report .form { max-width: 46em; margin: 0; color: var(--soft); font-size: 14px; }
.report nav { display: flex; flex-wrap: wrap; gap: 4px 20px; margin-top: 20px; padding-top: 12px; border-top: 1px solid var(--rule); font-size: 13.5px; }
.report nav a { color: var(--soft); text-decoration: none; }
.report nav a:hover { color: var(--link); }
.report .alert { margin: 0 0 14px; padding: 11px 16px; border: 1px solid var(--doubt); border-radius: 10px; background: color-mix(in srgb, var(--doubt) 9%, var(--paper)); font-weight: 600; }
.report > section { margin-top: 40px; scroll-margin-top: 16px; }
.report .card { padding: 18px 24px; border: 1px solid var(--rule); border-radius: 12px; background: var(--paper); }
.report .card > p { margin: 0; }
.report #conclusion .card { padding: 24px 28px; box-shadow: 0 1px 2px #0000000a, 0 8px 28px #0000000a; }
.report #conclusion .card > p { font: 20px/1.6 var(--serif); }
.report .lines { margin: 0; padding: 0; list-style: none; }
.report .lines > li + li, .report p + .lines { margin-top: 12px; padding-top: 12px; border-top: 1px solid var(--rule); }
.report #conclusion p + .lines { margin-top: 18px; padding-top: 16px; }
.report .verdict { display: grid; grid-template-columns: 9.5em 1fr; gap: 4px 12px; align-items: start; justify-items: start; }
.report .verdict .badge { white-space: normal; }
.report .verdict .tallies { margin-top: 2px; }
.report .unconfirmed { text-decoration: underline dotted var(--doubt) 1.5px; text-underline-offset: 5px; }
.report .flag { vertical-align: 1px; }
.report .cite { display: inline-block; box-sizing: border-box; min-width: 22px; margin: 1px 0 1px 3px; padding: 0 6px; border-radius: 6px; background: color-mix(in srgb, var(--link) 11%, transparent); color: var(--link); font: 600 12px/20px system-ui, sans-serif; text-align: center; text-decoration: none; vertical-align: .1em; }
.report .cite:hover { background: var(--link); color: var(--paper); }
.report .claim > p { margin: 14px 0 0; font: 16.5px/1.65 var(--serif); }
.report figure { margin: 16px 0 0; padding-inline-start: 16px; border-inline-start: 3px solid var(--tone); }
.report figure blockquote { margin: 0; font: 16px/1.6 var(--serif); }
.report figcaption { margin-top: 3px; color: var(--soft); font-size: 13px; }
.report figcaption b { color: var(--tone); font-weight: 600; }
.report .claim > footer { margin-top: 16px; padding-top: 12px; border-top: 1px solid var(--rule); color: var(--soft); font-size: 13px; }
.report .claim > footer > * { margin: 0; }
.report .claim > footer > * + * { margin-top: 6px; }
.report .claim > footer ul { padding-left: 18px; }
.report .cost { display: flex; flex-wrap: wrap; gap: 8px; margin: 0 0 8px; padding: 0; list-style: none; font-size: 13.5px; font-variant-numeric: tabular-nums; }
.report .cost li { padding: 4px 12px; border: 1px solid var(--rule); border-radius: 8px; background: var(--paper); }
.report .references { margin: 0; padding-left: 2.2em; }
.report .references li { margin-bottom: 10px; padding-left: 4px; }
.report .references li::marker { color: var(--soft); font-size: 13px; font-weight: 600; }
.report .references .imprint { display: block; }
.report .panel { width: min(940px, 96vw); max-width: none; max-height: 90vh; padding: 0; border: 1px solid var(--rule); border-radius: 14px; background: var(--paper); color: var(--ink); box-shadow: 0 20px 70px #0005; }
.report .panel[open], .report .panel:target { display: flex; flex-direction: column; }
.report .panel:target:not([open]) { position: static; width: auto; max-height: none; margin: 24px 0; }
.report .panel:not([open]) button { display: none; }
.report .panel::backdrop { background: #0b0e1299; }
.report .panel > header { display: flex; align-items: center; justify-content: space-between; gap: 16px; padding: 16px 24px 4px; }
.report .panel > header h2 { margin: 0; font-size: 18px; line-height: 1.35; }
.report .panel > header button { flex: none; padding: 5px 14px; border: 1px solid var(--rule); border-radius: 8px; background: var(--ground); color: inherit; font: inherit; cursor: pointer; }
.report .panel > .body { padding: 0 24px 24px; overflow: auto; outline-offset: -2px; }
.report .bearing { margin: 18px 0 0; padding-top: 14px; border-top: 1px solid var(--rule); font-size: 14px; }
.report .bearing + .bearing { margin: 4px 0 14px; padding: 0; border: 0; }
.report .bearing b { color: var(--tone, var(--soft)); font-weight: 600; }
.report .lineage .rows li.cited { background: color-mix(in srgb, var(--mark) 55%, transparent); }
@media screen and (max-width: 640px) {
  .report { padding-top: 28px; }
  .report .card, .report .claim, .report #conclusion .card { padding: 16px; }
  .report #conclusion .card > p { font-size: 18px; }
  .report .verdict { grid-template-columns: 1fr; }
  .report .panel > header, .report .panel > .body { padding-inline: 16px; }
  .report .context { padding: 14px; }
}
@media print {
  :root { color-scheme: light; }
  .report { padding: 0; background: none; }
  .report nav, .report .lineage dialog { display: none; }
  .report .card, .report .claim { box-shadow: none !important; }
  .report figure, .report li, .report .claim > header, .report #lineage { break-inside: avoid; }
  .report h2, .report .claim > header { break-after: avoid; }
  .report .lineage { zoom: .78; }
}
`

/** Opens a citation's panel, and lends it the page's one lineage picture. Without it, a link shows its panel as a target. */
export const REPORT_SCRIPT: string = `
{
  const picture = document.querySelector('.lineage')
  const home = picture?.parentElement
  const mark = (index) => {
    for (const row of picture.querySelectorAll('[data-row]')) row.classList.toggle('cited', row.dataset.row === index)
  }
  document.addEventListener('click', (event) => {
    const cite = event.target.closest('a.cite')
    if (!cite) return event.target.matches('.panel, .panel > header button') && event.target.closest('.panel').close()
    event.preventDefault()
    const panel = document.getElementById(cite.getAttribute('href').slice(1))
    const slot = panel.querySelector('[data-source]')
    if (slot) {
      if (home.contains(picture)) home.style.minHeight = home.offsetHeight + 'px'
      slot.append(picture)
      mark(slot.dataset.source)
    }
    panel.showModal()
  })
  const giveBack = ({ target }) => {
    if (!target.matches('.panel') || target.open || !target.contains(picture)) return
    home.append(picture)
    home.style.minHeight = ''
    mark(null)
  }
  document.addEventListener('close', giveBack, true)
}
`
