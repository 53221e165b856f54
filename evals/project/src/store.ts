const records = new Map<string, object>();

export function loadRecord(key: string): object | undefined {
  return records.get(key);
}

export function saveRecord(key: string, value: object): void {
  records.set(key, value);
}
