import { anyOf } from './pattern.js'

/** A small, fully stated chore, at the start of a sentence. */
export const CHORE: RegExp = anyOf(
  `^(set(?! up)|rename|change|bump|delete|remove|move|copy|open|print|display|count|sort|append|insert|save|swap),
  ^(show|list)(?! ~ (causes|explanations|hypotheses|reasons|evidence|papers|studies|risks|bugs|that)),
  ^(summari[sz]e this (paragraph|sentence|text)|translate|rephrase|reword|shorten|proofread|spell|capitali[sz]e|format|indent|define|comment out|uncomment),
  ^(lower|raise|increase|decrease|reduce) ~ (to|by) \\d\\S{0,12}, ^(turn on|turn off|enable|disable|switch to|toggle|use \\d+),
  ^(commit|push|pull(?! together)|stash|tag|zip|unzip|echo|cat|ls|cd|grep|restart|install|uninstall),
  ^(update|transfer) the, ^git (status|log|diff|pull|branch), ^(convert|export) ~ to (markdown|pdf|csv|json|yaml|png), ^create an? (new |empty )?(file|folder|directory|branch), ^replace (every|all|the word),
  ^fix the (typo|spelling|indent*|grammar|link), ^add (\\S+|the \\S+ \\S+) to, ^add an? (comment|line|docstring|link|note),
  ^make an? (copy|backup), ^make ~ (bold|italic|bigger|smaller|shorter|executable), ^give me an? (synonym|word|name),
  ^(write|draft) an? (\\S+ )?(haiku|poem|limerick|joke|tweet|commit message|email|note|message|reply)`,
  `^(把|将)~(改成|改为|换成|设为|设成|设置[为成]|调[成到为大小高低]|改到|重命名|改名|删掉|删除|删了|复制到|移动到|挪到),
  ^(把|将)~(改得|翻译|译成|润色|加粗|注释掉|关掉|打开|排一下|排序), ^[^,]{1,20}(改成|改为|换成|设为|设成|调成|调到|挪到)[^,]{1,16}$,
  ^(列出|列一下)(?!~(原因|假设|解释|文献|论文|风险)), ^(查看|打印|显示|删掉|删除|新建|重命名|翻译|润色|打开|关闭|安装|卸载),
  ^(注释掉|提交一下|切换到|切到|重启|数一下|写一句|写一首)`,
)

/** A chore on text that follows it. */
export const TEXT_CHORE: RegExp = anyOf(
  `^(please |can you )?(translate|rephrase|reword|shorten|proofread|format|summari[sz]e)`,
  `^(请|帮我)*((把|将)~)?(翻译|译成|润色|总结|概括)`,
)

/** A question that a fact or a definition answers. */
export const LOOKUP: RegExp = anyOf(
  `what does ~ (mean|stand for|do$), ^what('s| is| are) (an? \\S+( \\S+)?$|the (difference|syntax|command|(keyboard )?shortcut|capital|name|path|default|meaning|definition|plural|current|value)),
  ^how do (i|you) (say|spell|list|pronounce), in (one|a) (sentence|line|word), one[- ]line*, ^where (is|are), ^who (wrote|is|was),
  ^which (file|folder|directory|branch|version|port|line), ^how many (rows|lines|files|words|columns|pages|commits), typos?`,
  `^.{1,10}怎么(升级|安装|卸载|退出|查看)$, (英[文语]|中文|日语|德语|法语)怎么说, 怎么读, 怎么拼, 怎么翻译, 是什么意思, 啥意思, 的缩写, 全称, ^什么是, 一句话, 多少行, 在哪个(文件|目录), 错别字`,
)

/** What makes a chore a piece of work after all. */
export const REACH: RegExp = anyOf(
  `(fails|crashes|hangs|breaks|throws|doesn't work|is broken), everywhere, everything, across, throughout, so that, so (it|they|we), without breaking, codebase, all (the )?(callers|usages|uses), tests? (pass*|green)`,
  `报错, 失败, 崩溃, 之后, 全部, 所有, 整个, 保证, 确保, 兼容, 异步, 测试通过`,
)

/** Signs that little is asked for: a small thing to change, a short answer, or a question of plain fact. */
export const SLIGHT: RegExp = anyOf(
  `line \\d+, (blank|new) ?line, comments?, docstring, title, heading, wording, sentence, paragraph, colou?r, font, \\d+ ?px, changelog,
  version (string|number), short answer, briefly, quick question, just (paste|print|show|tell), remind me, called, named, thanks?, never mind, ^(hi|hello|good \\S+),
  ^(what|which) (year|day|time|date|version|licen[cs]e|port|size|was the last), ^how (many|much|big|long|old) \\S+ (is|are|does|do) (in|th*|it), ^when (was|did|is),
  ^is there an? \\S+ (here|in), ^what('s| is) (in|the \\S+( \\S+)? (in|of)( \\S+){1,3}$), ^run (the )?\\S+$, ^how do i \\S+( \\S+){0,3}$`,
  `一行, 空行, 注释, 改?标题(改|换|的), 字号, 字体, 颜色, 文案, 那一[节段句], 这[句段]话, 简单说, 是多少, 是哪[个一], 哪一?年, 几点, 干嘛的, 谢谢, 给我看`,
)
