export interface Item {
  number: number;
  text: string;
}

export function itemsOfText(content: string, count: number): Item[] {
  const items: Item[] = [];
  for (const line of content.split(/(?<=\n)/)) {
    const match = /^[ *#]{0,6}(\d{1,4})[.):](?!\d)\**(.*)$/s.exec(line);
    if (match && Number(match[1]) <= count) items.push({ number: Number(match[1]), text: match[2] });
  }
  return items;
}
