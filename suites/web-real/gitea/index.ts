import handbook from "./tasks/handbook.ts";

export default [...handbook];
