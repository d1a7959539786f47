import bondMandates from "./bond-mandates/task.ts";
import elections from "./elections/task.ts";
import membersVote from "./members-vote/task.ts";
import shortDelivery from "./short-delivery/task.ts";
import withdrawals from "./withdrawals/task.ts";

export default [withdrawals, elections, membersVote, bondMandates, shortDelivery];
