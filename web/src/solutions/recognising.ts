// Which language a solution is in, by its text or by its file's extension.

import { LANGUAGES, type Language } from "./solution.ts";

/** The languages that only the command judges. */
const FOREIGN = [
  { title: "C or C++", extensions: ["c", "cpp", "cc", "cxx", "c++"], sign: /^\s*#include\s*[<"]/m },
  { title: "Java", extensions: ["java"], sign: /\bstatic\s+void\s+main\s*\(/ },
  { title: "Rust", extensions: ["rs"], sign: /^\s*fn\s+main\s*\(/m },
];

const refusal = (title: string): string =>
  `This looks like ${title}, which only the gridspin command can judge. The playground runs JavaScript and Python.`;

/** Why the playground cannot run `source`, if that is for its language. */
export function refusalOfText(source: string): string | undefined {
  const found = FOREIGN.find(({ sign }) => sign.test(source));
  return found && refusal(found.title);
}

export function refusalOfExtension(extension: string): string | undefined {
  const found = FOREIGN.find(({ extensions }) => extensions.includes(extension));
  return found && refusal(found.title);
}

/** JavaScript's signs count first, since its solutions often define an `input` and a `print` of their own. */
export function languageOfText(source: string): Language | undefined {
  if (refusalOfText(source)) return undefined;
  const code = source.replace(/^\s*(#|\/\/).*$/gm, "");
  if (/\bconsole\.\w+\(|\brequire\(|\bprocess\.std|^\s*(const|let|var|function) +[\w[{]/m.test(code))
    return "javascript";
  return /\b(print|input)\(|\bsys\.std|^\s*(def \w+\(|from \w+ import )/m.test(code) ? "python" : undefined;
}

export function languageOfExtension(extension: string): Language | undefined {
  return (Object.keys(LANGUAGES) as Language[]).find((language) => LANGUAGES[language].extensions.includes(extension));
}
