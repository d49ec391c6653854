/** Opens a meeting, at some of its lines if they are given. */
export function meetingLink(id: string, lines: number[] = []): string {
  return `#/meetings/${id}${lines.length > 0 ? `?lines=${lines.join()}` : ''}`;
}

export function searchLink(q: string): string {
  return `#/search?${new URLSearchParams({ q })}`;
}
