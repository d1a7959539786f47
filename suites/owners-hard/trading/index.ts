import withdrawals from "./withdrawals/task.ts";

export default [withdrawals];
