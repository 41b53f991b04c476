/** The style of the claim and passage views. All of it is scoped to the class `evidence-view`. */
export const VIEW_STYLE: string = `
.evidence-view {
  --paper: #fff; --ground: #f6f7f9; --ink: #1b2027; --soft: #59636f; --rule: #dde1e7; --mark: #ffe9a3;
  --link: #1a5bc4; --good: #14713f; --bad: #bb2438; --doubt: #945200;
  --serif: Charter, "Iowan Old Style", Cambria, Georgia, "Noto Serif", "PingFang SC", "Microsoft YaHei", "Noto Sans CJK SC", serif;
  color: var(--ink); overflow-wrap: anywhere;
}
@media screen and (prefers-color-scheme: dark) {
  .evidence-view {
    --paper: #181c22; --ground: #0f1216; --ink: #e5e9ef; --soft: #9ca7b4; --rule: #2f3640; --mark: #5d4b0e;
    --link: #7fb2ff; --good: #5fd394; --bad: #ff8794; --doubt: #f0b05c;
  }
}
.evidence-view .good { --tone: var(--good); }
.evidence-view .bad { --tone: var(--bad); }
.evidence-view .doubt { --tone: var(--doubt); }
.evidence-view .plain { --tone: var(--link); }
.evidence-view .quiet { --tone: var(--soft); }
.evidence-view .badge { display: inline-flex; align-items: center; gap: 5px; padding: 2px 10px 2px 7px; border-radius: 12px; background: color-mix(in srgb, var(--tone) 12%, transparent); color: var(--tone); font-size: 12.5px; font-weight: 600; line-height: 20px; }
.evidence-view .badge svg { flex: none; width: 13px; height: 13px; fill: none; stroke: currentColor; stroke-width: 2.2; stroke-linecap: round; stroke-linejoin: round; }
.evidence-view .flag { padding: 1px 7px; border: 1px solid; border-radius: 5px; color: var(--doubt); font: 600 11.5px/1.5 system-ui, sans-serif; display: inline-block; }
.evidence-view .claim { margin: 0 0 16px; padding: 20px 24px; border: 1px solid var(--rule); border-radius: 12px; background: var(--paper); }
.evidence-view .claim > header h3 { margin: 8px 0 0; font-size: 17px; font-weight: 600; line-height: 1.45; }
.evidence-view .tallies { display: flex; flex-wrap: wrap; gap: 2px 26px; margin: 6px 0 0; color: var(--soft); font-size: 13px; }
.evidence-view .tally { display: inline-flex; flex-wrap: wrap; align-items: center; gap: 0 7px; }
.evidence-view .tally b { color: var(--tone); font-weight: 600; }
.evidence-view .dots { display: inline-flex; align-items: center; gap: 2px; }
.evidence-view .dots i { box-sizing: border-box; width: 6px; height: 6px; border: 1px solid var(--tone); border-radius: 50%; }
.evidence-view .dots .origin { width: 10px; height: 10px; margin-right: 1px; background: var(--tone); print-color-adjust: exact; }
.evidence-view .imprint { color: var(--soft); font-size: 13px; }
.evidence-view .address { color: inherit; text-decoration-color: var(--rule); text-underline-offset: 3px; }
.evidence-view .address:hover { color: var(--link); text-decoration-color: currentColor; }
.evidence-view .passage > p { margin: 0 0 12px; }
.evidence-view .context { margin: 0; padding: 18px 22px; border-radius: 10px; background: var(--ground); color: var(--soft); font: 16px/1.75 var(--serif); }
.evidence-view .context .break { display: block; height: .6em; }
.evidence-view .context mark { padding: 3px 1px; border-radius: 3px; background: var(--mark); color: var(--ink); -webkit-box-decoration-break: clone; box-decoration-break: clone; }
.evidence-view .passage footer { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; gap: 10px 20px; margin-top: 14px; font-size: 13px; }
.evidence-view .passage footer p { margin: 0; }
.evidence-view .passage footer b { display: block; font-weight: 600; }
.evidence-view .passage footer b.bad { color: var(--bad); }
.evidence-view .passage small { color: var(--soft); font-size: 12px; }
.evidence-view .live { padding: 7px 14px; border-radius: 8px; background: var(--link); color: var(--paper); font-weight: 600; text-decoration: none; }
`
