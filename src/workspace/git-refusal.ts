/** Git refuses a repository that another user owns. Says so in plain words if `stderr` shows that, else nothing. */
export function ownershipRefusal(stderr: string): string | undefined {
  if (!/detected dubious ownership|unsafe repository \(|--add safe\.directory/.test(stderr)) return undefined;
  return (
    "Git refuses this repository because another user owns it. Only the user should decide to trust it, by adding " +
    "it to git's safe.directory setting."
  );
}
