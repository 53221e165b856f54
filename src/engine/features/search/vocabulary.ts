import { stem } from "../../index/text/terms.ts";

/** Words that say nothing about where to look. */
export const FILLER = new Set(
  `a about after all also an and any are as at be because been before being but by can code could did do does doesn doing
  don done each find for from function get gets had has have happen happens how i if implement implementation implemented
  implements in instead into is isn it its just like logic make many me much my need no not of on one only or other our out over please
  really s seem seems should show so some such t than that the their them then there these they this those through to too
  up us use used uses using want was way we were what when where whether which while who whose why will with work works
  would you`.split(/\s+/),
);

/** The stems of words with which tasks and reports speak of the change itself. Code may use them too, so they count a little. */
export const ABOUT_THE_CHANGE = new Set(
  `fix bug bugfix feat feature chore refactor perf style add added adding close remove drop support allow ensure improve avoid prevent update
  change correct correctly incorrect incorrectly proper properly wrong broken better minor small simplify cleanup typo issue
  problem regression description expected actual behavior behaviour reproduce example unneeded unnecessary unused
  redundant longer now new currently possible potential crash fail`
    .split(/\s+/)
    .map(stem),
);
