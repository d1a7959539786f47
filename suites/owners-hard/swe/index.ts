import signIn from "./sign-in/task.ts";

export default [signIn];
