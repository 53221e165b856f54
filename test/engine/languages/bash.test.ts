import { testCalls } from "../../support/fixture.ts";

testCalls({
  "a function of a sourced script is bound": `
    //- lib.sh
    greet() { echo hi; }
    //- main.sh
    source ./lib.sh
    greet # -> lib.sh#greet`,
});
