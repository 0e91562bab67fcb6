/** JSON for the core, which takes only Unicode. Half of a surrogate pair becomes U+FFFD, as it does in a file. */
export function toJson(value: object): string {
  return JSON.stringify(value, (_name, member) => (typeof member === "string" ? member.toWellFormed() : member));
}
