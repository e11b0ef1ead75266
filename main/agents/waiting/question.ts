// Whether a reply ends by asking the owner something. A false alarm costs more than a late one, so doubt means no.

const CODE_BLOCK = /^\s*(```|~~~)[^]*?(?:^\s*\1|(?![^]))/gm;
const LIST_ITEM = /^\s*(?:[-*•]\s|\(?(?:\d{1,2}|[A-Za-z])[.)]\s|\d{1,2}[、）])/;
const QUOTE_OR_HEADING = /^\s*(?:>|#+\s|\|)/;
const ENDS_IN_QUESTION = /(?:[\p{L}\p{N}`)）"'”」*_%/.]\?|？|[吗呢]。?)[*_]*(?:\s*[(（][^()（）]{1,80}[)）])?$/u;
const SENTENCE_BREAK = /(?<=[.!?][*_]*)\s+(?![\s(])|(?<=[。！？])(?![（*_])/;
/** Asks for an answer without a question mark. */
const REQUEST =
  /^(?:please (?:confirm|choose|pick|tell me|let me know (?:which|whether|how|what))|(?:let me know|tell me) which)\b|请(?:你|您)?(?:确认|选择|告诉我)(?:是否|要|用|哪|一)/i;
/** Follows a question and leaves it open, as in "Which one? I recommend the first." */
const AFTERTHOUGHT =
  /^(?:I(?:['’]d| would| recommend| suggest| lean| need| can(?:not|['’]t))|I['’]ll wait|If (?:so|not|yes)|Once you|Let me know|我(?:建议|推荐|倾向)|确认后)/i;
const COURTESY =
  /\b(?:anything|something) else\b|\b(?:any )(?:other |more |further )?(?:questions|changes|feedback)\b|\b(?:how (?:can|may) I (?:help|assist)|what can I (?:help|do for))|\b(?:does|did) (?:that|this) (?:help|make sense)|\bwhat(?:['’]s| is)? next\b|\bwhat would you like (?:me )?to (?:do|work on)(?: next| today)?\?|还有(?:什么|其他|其它|别的)|(?:其他|其它|别的)(?:问题|需要)|有什么(?:可以|需要|我能)|还需要我?做?(?:什么|别的|其他)/i;

const asks = (sentence: string) =>
  (ENDS_IN_QUESTION.test(sentence) || REQUEST.test(sentence)) && !COURTESY.test(sentence);

function endsByAsking(line: string): boolean {
  if (QUOTE_OR_HEADING.test(line)) return false;
  const sentences = line.trim().split(SENTENCE_BREAK);
  return asks(sentences.findLast((sentence) => asks(sentence) || !AFTERTHOUGHT.test(sentence)) ?? '');
}

/** The question that a reply ends on, with the choices listed under it. */
export function closingQuestion(reply: string): string | undefined {
  const lines = reply
    .replace(CODE_BLOCK, '```')
    .split(/\r?\n/)
    .filter((line) => line.trim());
  const lead = lines.findLastIndex((line) => !LIST_ITEM.test(line));
  const ending = lines.slice(Math.max(lead, 0));
  const isAsking = endsByAsking(ending[0] ?? '') || endsByAsking(ending.at(-1) ?? '');
  return isAsking ? ending.join('\n').trim() : undefined;
}
