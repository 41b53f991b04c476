/**
 * The notes and warnings of a run, each with its Chinese. `#` stands for a number, `*` for any words and `(s)` for a
 * plural ending; `$1`, `$2` and so on put those words back, themselves translated. The first that fits is taken.
 */
const MESSAGES = `
Contested: * for, * against | 存在争议：支持方$1，反对方$2
*, but the judge could not rule on # source(s) that may say otherwise | $1，但另有 $2 个来源可能持相反说法，判定器无法判定
Contradicted by *. That is provisional: * | 有$1与之相悖。这只是暂定结论：$2
Contradicted by * | 有$1与之相悖
Supported by * | 得到$1的支持
Provisional support from *: * | 得到$1的暂定支持：$2
Only a part of it is supported, by * | 只有一部分得到$1的支持
# independent origin(s) (# documents) | \u00a0$1 个独立源头（$2 份文档）
# independent origin(s) | \u00a0$1 个独立源头
it rests on preprints, or papers under an expression of concern, alone | 依据只有预印本或已被发出关注声明的论文
No source that was read takes a side | 已读的来源都没有表明立场
No evidence for or against it was admitted | 正反两方都没有被采信的证据
No source on it was read and judged | 没有读取并判定任何相关来源
Only the given sources were read | 只读取了给定的来源
Of the given sources, only those that match its words best were looked at | 给定的来源中，只查看了用词最相近的那些
Not judged: # document(s) that ranked lower, or repeat an origin that was judged | 有 $1 份文档排名靠后或与已判定的来源同源，未作判定
The run stopped before it was fully checked | 核查尚未完成，运行就已停止
The cited source * supports only a part of it* | 所引来源 $1 只支持其中一部分$2
The cited source * contradicts it* | 所引来源 $1 与之相悖$2
The cited source * does not bear it out* | 所引来源 $1 不能证实它$2
The cited source * was not shown to bear it out* | 未能确认所引来源 $1 可以证实它$2
 (*) | （$1）
it could not be read: * | 无法读取：$1
it is not among the sources | 它不在给定的来源之中
it is this text, or a copy | 它就是本文或其副本
it has no entry in the references | 参考文献中没有这一条
the budget ran out before it was read | 读取之前预算已用尽
* counts for nothing: * | $1 不计入：$2
it is retracted: * | 已撤稿：$1
it has one origin with a retracted paper | 它与一篇已撤稿的论文同源
its metadata marks it as retracted | 其元数据标明已撤稿
its own title or opening marks it as retracted | 其标题或开头标明已撤稿
the paper was retracted* | 论文已撤稿$1
the paper was withdrawn* | 论文已撤回$1
No ruling on *: * | 未能对 $1 作出判定：$2
other reasons | 其他原因
* and # more | $1 等（另有 $2 个）
The source is on the subject, but in other words. Rules cannot tell what it says of the claim; a model can.* | 来源与此相关，但措辞不同。规则无法判断它对该论断的立场，模型可以。$1
 Its closest sentence has “*”, and not “*”. | 最接近的句子写的是 $1，而不是 $2。
The source is in another language, which rules cannot compare. | 来源是另一种语言，规则无法比对。
The source has such words, but *. | 来源中有这样的话，但可能不是它自己的说法。
The source says both this and the opposite. | 来源既有此说法，也有相反的说法。
The claim is not one statement that rules can check. | 该论断不是规则能核查的单个陈述。
The judge said *, but its quote was rejected.* | 判定器给出 $1，但其引文未被采信。
The judge said *, but gave no quote. | 判定器给出 $1，但没有提供引文。
The judge said *, but its quote * | 判定器给出 $1，但其引文不足以说明这一点。
The judge failed: * | 判定器出错：$1
The judge's answer is malformed: * | 判定器的回答格式有误：$1
The chat model gave no verdict: *. | 对话模型没有给出判定：$1。
The model leans towards *, but is not sure enough. | 模型有所倾向，但把握不足。
The model sees a contradiction, but in words that may be about something else. | 模型看到了矛盾，但那些话说的可能是另一件事。
The rules judge knows only what a source states in nearly the same words; a model judge reads paraphrases | 规则判定器只认得措辞几乎相同的陈述；模型判定器能读懂改写
The judge gave no ruling on some sources: * | 判定器未能判定部分来源：$1
Refused: # quote(s) that the judge gave, and that the source does not hold or that is no evidence | 判定器给出的引文中有 $1 段不在来源中或不算证据，已拒绝
Only a part could be read of * | 只读到部分内容：$1
Found but not readable: * | 已找到但无法读取：$1
A page or a place of search failed, so evidence may be missing | 有页面或搜索渠道出错，证据可能不全
The searches found nothing | 搜索没有结果
The search of * failed: * | 搜索 $1 失败：$2
# result(s) had no URL, DOI or text | 有 $1 条结果没有网址、DOI 或正文
it was not searched, because offline is set | 处于离线模式，未搜索
A search for evidence for it failed | 一次查找支持证据的搜索失败了
A search for evidence against it failed | 一次查找反对证据的搜索失败了
The budget ran out before a search for evidence for it | 查找支持证据之前预算已用尽
The budget ran out before a search for evidence against it | 查找反对证据之前预算已用尽
The budget ran out before all of its leads were read | 线索尚未读完，预算已用尽
The budget of time (*) ran out | 时间预算（$1）已用尽
The budget of tokens (#) ran out | token 预算（$1）已用尽
The budget of searches (#) ran out | 搜索次数的预算（$1）已用尽
The budget of fetches (#) ran out | 抓取次数的预算（$1）已用尽
the budget of tokens ran out | token 预算已用尽
the budget of fetches ran out | 抓取次数的预算已用尽
the run was cancelled | 运行被取消
the model was asked twice, and gave * | 问了两次，模型的回答都不合格式
the reply was cut off at the token limit* | 回答达到 token 上限而被截断
The store could not be used: * | 存储库无法使用：$1
* is the text itself, so it is no evidence | $1 就是本文，不算证据
* is a copy of the text, so it is no evidence | $1 是本文的副本，不算证据
* is largely the same text, so it is no evidence | $1 与本文大体相同，不算证据
“*” points to something outside the claim, which was checked as it stands. | 论断中的代词（$1）所指不明，已按原样核查。
“*” was read as “*”. | 代词（$1）按 $2 理解。
Rules split # of # sentence(s) in place of the model: *. | $2 句话中有 $1 句由规则代替模型拆分：$3。
There is no chat model, so rules planned the searches and no answer was drafted | 没有对话模型，因此搜索由规则安排，也未起草回答
There is no search and no source | 既没有搜索，也没有来源
Nothing was searched in English, because no model translated the question | 没有模型翻译问题，因此未用英文搜索
It takes a chat model to draw answers to an open question from the sources | 要从来源中得出开放式问题的答案，需要对话模型
No answer that the judge confirmed was drawn from the sources | 没有从来源中得出经判定器确认的答案
The model could not plan the research: * | 模型未能规划研究：$1
The model could not write further queries: * | 模型未能写出后续的搜索词：$1
The model could not draw answers from the sources: * | 模型未能从来源中得出答案：$1
Resumed from a run that began at * | 接续了 $1 开始的一次运行
This mode's # round(s) left # sub-question(s) unresolved | 本模式的 $1 轮结束后，仍有 $2 个子问题未解决
It was not looked into | 尚未研究
No source was shown to answer it | 未能确认有来源回答了它
Sources disagree, and no record that settles it was found | 各来源说法不一，没有找到能作定论的记录
Its sources are too weak for this mode | 其来源对本模式而言太弱
It rests on # origin(s), and this mode asks for # | 它只有 $1 个独立源头，而本模式要求 $2 个
Its support is partial or provisional | 其支持不完整或只是暂定的
* could not be read: * | 无法读取 $1 ：$2
* was not read: * | 未读取 $1 ：$2
it holds no text | 其中没有文字
it is a report of this tool; give the sources that it cites | 它是本工具生成的报告，请提供它所引的来源
no such file or folder | 没有这个文件或文件夹
the server answered * | 服务器返回 $1
* answered with status * | $1 返回状态 $2
`

/** A longer message is cut by the report anyway. */
const MAX_CHARS = 1200
const PARTS: Record<string, string> = { '#': '(\\d+)', '*': '(.*?)', '(s)': 's?' }

/** A translator that tries `more`, a table like the one above, first. There `@1` puts words back as they are. */
export function translatorWith(more: string): (message: string) => string {
  const lines = `${more}\n${MESSAGES}`.split('\n').filter(Boolean)
  const templates = lines.map((line) => {
    const [english = '', chinese = ''] = line.split(' | ')
    const pattern = english.replace(/\(s\)|[#*.()]/g, (sign) => PARTS[sign] ?? `\\${sign}`)
    return { pattern: new RegExp(`^${pattern}$`, 's'), chinese: chinese.replace('\u00a0', ' ') }
  })
  return function translate(message: string): string {
    for (const { pattern, chinese } of message.length > MAX_CHARS ? [] : templates) {
      const parts = pattern.exec(message)
      if (!parts) continue
      return chinese.replace(/([$@])(\d)/g, (_, sign: string, at: string) => {
        const words = parts[Number(at)] ?? ''
        return sign === '@' ? words : translate(words)
      })
    }
    return message
  }
}

/** A note or warning in Chinese. What a server or the system said, and whatever else is not known, stays as it is. */
export const inChinese: (message: string) => string = translatorWith('')
