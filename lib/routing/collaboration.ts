import { anyOf } from './pattern.js'

const AGENTS = '(sub-?agents?|agents?|teammates?)'
const HELPERS = '(reviewers?|critics?|researchers?|specialists?|experts?|helpers?|assistants?|workers?|analysts?)'
const SEVERAL =
  '(two|three|four|five|\\d|several|multiple|a few|a couple of|some|separate|parallel|independent|another|a second|one|more|other|different)'
const ENLIST =
  '(use|using|spawn*|spin up|launch|start|have|get|ask|let|send( out| off)?|fire up|kick off|deploy|employ|want|need|d like|would like|bring in|assign*|dispatch|recruit|enlist|put|run|across|among|between|to)'
const AGENTS_ZH = '(子代理|子?智能体|sub-?agents?|agents?|代理|助手|队友|审稿人|评审员|专家)'

const ASKS = anyOf(
  `sub-?agents?, agent[- ]?teams?, team of (\\S+ )?(${AGENTS}|${HELPERS}), (work|do this|do it|this) as a team, do (this|it) with a team, parallel ${HELPERS} to (review|research|check|audit|investigate), team mode, swarm of agents,
  (assemble|form|spin up|put together|use|set up|create|start|launch) an? (\\S+ )?team(?! (page|photo|meeting|channel|account)),
  ${ENLIST} ${SEVERAL} (\\S+ )?${AGENTS}, ${ENLIST} an? (\\S+ ){0,2}agent (to|for|that), (one|an) agent (per|for each), agents in parallel, parallel agents,
  (have|get|ask|bring in|spawn|recruit) an? (separate|second|independent|fresh) (\\S+ )?(agent|${HELPERS}),
  (spawn|spin up|recruit) ${SEVERAL} (reviewers|critics|researchers|experts), (^|and |then |can |to )delegate(?! (keyword|method|pattern|call|to the)),
  ${SEVERAL} (\\S+ )?${HELPERS} (working )?in parallel, ${SEVERAL} independent ${HELPERS}, (across|among|between) agents, team up,
  (second|another|separate) (model|instance|ai) (to )?(argue|attack|challenge|check|critique|review|verify), ${HELPERS} ~ one (for each|per),
  (coordinate|orchestrate|lead) ${SEVERAL} (\\S+ )?(${AGENTS}|${HELPERS}), (fan|farm) (this |it |them |the \\S+ )?out, (use|with|as|want|run|do|in) (an? )?multi-?agent (mode|audit|review|approach|setup|collaboration|workflow|research|pass|team),
  (split|divide|distribute) (the work|this|it|the tasks?) ~ (workers|agents)`,
  `子代理, 子智能体, 子 ?agent, 团队(模式|协作来), (组|组建|拉|开|建|成立|启用|用)一?[个支]?[^,。]{0,6}(团队|小队|小组)(?!介绍|页), 委派, 分头, 多 ?(agent|智能体) ?(并行|分工), 分[两二三几]路, 组长, 队长,
  带[两二三几]个(成员|人|助手), ${AGENTS_ZH}(分工|一起|并行|分别|各自),
  (用|以|通过|启用|开启|采用)多(智能体|代理| ?agent) ?(协作|协同|模式|的方式|方式|来|并行|分工|一起),
  (派|开|让|找|叫|用|起|请|安排|分给|交给|启动)~([一二两三四五几多\\d]|另一?) ?[个名位][^,。]{0,5}${AGENTS_ZH},
  (派|开|找|叫|拉|请|安排)[个俩仨] ?(别的|独立的?|新的?)? ?(智能体|agent|助手|队友)`,
)

const DECLINES = anyOf(
  `(no|not|don't|never|without|avoid|stop|instead of) (\\S+ ){0,3}(${AGENTS}|delegat*|team|multi-?agent), by yourself, on your own, single agent`,
  `(不要|不用|别|无需|不必|不需要|禁止|不许|不准)[^,。]{0,6}(${AGENTS_ZH}|团队|组队|委派|分头), 你自己(做|来|完成)`,
)

/** Agents as the matter in hand, and not as workers. */
const TOPIC = anyOf(
  `(what|how) (is|are|does|do) (an? |the )?${AGENTS}, (build|ci|jenkins|user|ssh|monitoring|rl) agents?,
  ${AGENTS} (in (our|the|my) (simulation|environment|game|grid*)|tool|class|docs|documentation|config*|feature|api|timeout|option|support|bot|framework),
  (papers?|literature|survey|studies|research|work) (on|about|into) ~ ${AGENTS}, when (it|they) ~ ${AGENTS},
  ^(fix|debug|review|refactor|implement|document|rename|test|explain) (the|our|my|this) (\\S+ )?${AGENTS}`,
  `什么是 ?${AGENTS_ZH}, ${AGENTS_ZH}(是什么|服务器|地址|ip|调度|功能|的(英文|定义|文档)), 关于~${AGENTS_ZH}`,
)

/** Whether a clause asks for more agents than one. */
export function asksForTeam(clause: string): boolean {
  return ASKS.test(clause) && !DECLINES.test(clause) && !TOPIC.test(clause)
}
