import { translatorWith } from '../report/messages-zh.js'

/** Steps, reasons and errors that only the client shows. A source's words, a claim and a query go back by `@`. */
const MESSAGES = `
splitting the text into claims | 把文本拆成论断
asking the model to plan the research | 请模型规划研究
asking the model to write further queries | 请模型写出后续的搜索词
asking the model to draw answers from the sources | 请模型从来源中得出答案
round #: # open sub-question(s) | 第 $1 轮：$2 个子问题待解决
searching for: * | 查找支持的证据：@1
searching against: * | 查找反对的证据：@1
judging # source(s) on: * | 用 $1 个来源判定：@2
checked: * | 已核查：@1
could not read * | 无法读取 @1
read by * | 由 $1 读取
read * | 已读取 @1
writing the report | 撰写报告
downloading * of the entailment model | 下载蕴含模型的 @1
The source may deny or negate the quoted words. Its sentence: * | 来源可能否认或否定了所引的话。原句：@1
The source makes the quoted words conditional. Its sentence: * | 所引的话在来源中是有条件的。原句：@1
The quoted words are part of a question: * | 所引的话是问句的一部分：@1
The quote may take only a part of a figure: * | 引文可能只取了数字的一部分：@1
The source divides words otherwise: * | 来源的分词与此不同：@1
The quote skips what looks like a figure, table or footnote inside the passage. | 引文跳过了段落中疑似图、表或脚注的内容。
“*” is the writer's own, and is not checked. | “@1”是作者自己加的，未作核对。
The quote puts “*” for the source's “*”; that reading is not checked. | 引文用“@1”代替了来源的“@2”，这一理解未作核对。
An ellipsis leaves out words that may qualify the statement: * | 省略号略去了可能起限定作用的词：@1
An ellipsis joins parts of two sentences. The second opens: * | 省略号连接了两个句子。第二句的开头是：@1
An ellipsis leaves out part of a sentence: * | 省略号略去了句子的一部分：@1
Only a part of it was returned. | 只返回了部分内容。
Line #: * has no entry in the references | 第 $1 行：参考文献中没有 @2
Line #: * | 第 $1 行：$2
Not counted: *: * | 未计入 @1：$2
Skipped *: * | 已跳过 @1：$2
Read only in part: * | 只读到部分内容：$1
Not all could be looked at: *. | 未能查看全部内容：$1。
this code fence is never closed, so what follows is not checked | 代码块没有结束，其后的内容未作核对
indented text is code in Markdown, so it is not checked | 缩进的文字在 Markdown 中是代码，未作核对
these words read as a title, so they are not checked | 这些文字像是标题，未作核对
these words read as an attribution, so they are not checked | 这些文字像是出处说明，未作核对
*; it differs from a passage of * | $1；它与 @2 中的一段话有出入
*; the words are in * | $1；这些话见于 @2
the quote is in the stored copy of *, but no longer in * | 引文见于 @1 的存档，但已不在 @2 中
the quote is in *, but cites * | 引文见于 @1，所引的却是 @2
the quote changes the words of * | 引文改动了 @1 的原话
the quote is not in what could be read of *: * | @1 可读的部分中没有这段引文：$2
the quote is not in *, and changes the words of * | 引文不在 @1 中，且改动了 @2 的原话
the quote is not in any given source | 给定的来源中都没有这段引文
the quote is not in * or any other given source | @1 和其他给定的来源中都没有这段引文
the quote is not in * | @1 中没有这段引文
no source was given | 没有提供来源
it cites *, which names none of the given sources | 它引用的 @1 不在给定的来源之中
its paragraph cites *, which names none of the given sources | 所在段落引用的 @1 不在给定的来源之中
* could not be read | 无法读取 @1
a result is too repetitive to search | 有一条结果重复内容太多，无法查找
* is too repetitive to search | @1 重复内容太多，无法查找
it is too long to look for | 太长，无法查找
no tool returned these words before this answer | 在这条回答之前，没有工具返回过这些话
no tool returned these words before this answer, but * | 在这条回答之前，没有工具返回过这些话，但$1
no tool fetched or named it before this answer | 在这条回答之前，没有工具获取或提到过它
no tool fetched or named it before this answer, but * | 在这条回答之前，没有工具获取或提到过它，但$1
an image may show them (*) | 图片中可能有这些话
the log of subagent * was not found | 没有找到子代理 @1 的日志
these are the model's own words, which came back in * | 这是模型自己的话，经 $1 返回
it changes the words of * | 它改动了 $1 的原话
it is in *, which may hold a model's words as well as a source's | 见于 $1，其中可能混有模型的话
it cites *, but was seen only in * | 所引的是 @1，但只见于 $2
only in a snippet from * | 只见于 $1 的摘要
only in * | 只见于 $1
not read, only listed by * | 未读取，只由 $1 列出
not read, only named in the result of * | 未读取，只在 $1 的结果中提到
not read, only given in * | 未读取，只见于 $1
not read; only the model's own mention of it came back in * | 未读取，$1 返回的只是模型自己提到的内容
the log does not show whether it was really read by * | 日志无法说明 $1 是否真的读取了它
the user's message (event #) | 用户的消息（事件 $1）
* of * (event #) | @1（@2，事件 $3）
* (event #) | @1（事件 $2）
its record has another title: * | 记录中的标题不同：@1
its publisher has expressed concern* | 出版方已发出关注声明@1
the paper has a correction* | 论文有更正@1
it exists, but no service could say whether it was retracted | 论文存在，但没有服务能说明它是否已撤稿
Error: * | 出错：$1
Nothing was checked. * | 没有核查任何内容。@1
the report cannot be checked: * | 无法核对这份报告：$1
Give the source as either url or path | 请用 url 或 path 之一给出来源
This run is no longer kept | 这次运行已不再保留
This run has no result | 这次运行没有结果
# runs are going. Wait for one, or cancel one. | 已有 $1 个任务在运行。请等待或取消其中一个。
DSH cannot open the session * | DSH 无法打开会话 @1
*: it is not valid JSON; * | @1 不是有效的 JSON。请检查注释、末尾的逗号，以及路径中的单个反斜杠
* could not be written: * | 无法写入 @1：@2
* must be a key without spaces | @1 必须是不含空格的密钥
* must be an http or https URL without a password, query or fragment | @1 必须是不带密码、查询和片段的 http 或 https 网址
* must be false, or an http, https, socks5 or socks5h URL such as * | @1 必须是 false，或 http、https、socks5、socks5h 网址，例如 @2
* must be a whole number from # to #, but is * | @1 必须是 $2 到 $3 之间的整数，现在是 @4
`

/** A message of the host in Chinese, if it is a known one. */
export const messageInChinese = translatorWith(MESSAGES)
