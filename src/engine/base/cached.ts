type Cache<Key, Item> = { get(key: Key): Item | undefined; has(key: Key): boolean; set(key: Key, item: Item): unknown };

/** For what depends on one file alone, or lasts for one file's linking. Anything else needs `Lookups.memo`. */
export function cached<Key, Item>(cache: Cache<Key, Item>, key: Key, compute: () => NoInfer<Item>): Item {
  const known = cache.get(key);
  if (known !== undefined || cache.has(key)) return known as Item;
  const item = compute();
  cache.set(key, item);
  return item;
}
