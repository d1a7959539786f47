import access from "./tasks/access.ts";
import code from "./tasks/code.ts";
import handbook from "./tasks/handbook.ts";
import planning from "./tasks/planning.ts";
import repositories from "./tasks/repositories.ts";
import triage from "./tasks/triage.ts";

export default [...triage, ...planning, ...code, ...access, ...repositories, ...handbook];
