/** As `2026-03-09`. */
export type Day = string;
export type Files = Readonly<Record<string, string>>;

export interface Person {
  name: string;
  /** What the profile says. */
  about: string;
  /** At ferrow.test, unless given. */
  domain?: string;
}

export type Comment = readonly [by: string, on: Day, text: string];

export interface Issue {
  number: number;
  title: string;
  by: string;
  on: Day;
  body: string;
  labels?: readonly string[];
  milestone?: string;
  assignees?: readonly string[];
  closed?: Day;
  due?: Day;
  /** The number of an issue in the same repository that blocks it. */
  needs?: number;
  comments?: readonly Comment[];
  hours?: readonly (readonly [by: string, on: Day, hours: number])[];
  pull?: Pull;
}

export interface Pull {
  branch: string;
  /** `main`, unless given. */
  base?: string;
  files: Files;
  /** Who made its commit, if not the one who opened it. */
  author?: string;
  /** On the day that it was closed. */
  merged?: boolean;
  /** Its branch has been deleted. */
  tidied?: boolean;
  /** A commit that was pushed to its branch after it was closed. */
  later?: Commit;
  reviews?: readonly (readonly [by: string, on: Day, verdict: "approve" | "reject", text: string])[];
  /** Who has been asked for a review. */
  asked?: readonly string[];
  build?: "success" | "failure";
}

export interface Commit {
  by: string;
  on: Day;
  message: string;
  files: Files;
}

export interface Repository {
  name: string;
  description: string;
  topics?: readonly string[];
  files: Files;
  wiki?: Files;
  /** Beside those of pull requests. One with no commit has nothing of its own. */
  branches?: Readonly<Record<string, Commit | null>>;
  milestones?: readonly { name: string; due?: Day; closed?: Day; description?: string }[];
  releases?: readonly { tag: string; on: Day; notes: string }[];
  collaborators?: Readonly<Record<string, "read" | "write" | "admin">>;
  /** As Gitea's API takes them. */
  protections?: readonly object[];
  webhooks?: readonly { url: string; active?: boolean }[];
  issues: readonly Issue[];
}

export interface Team {
  description: string;
  permission: "read" | "write";
  members: readonly string[];
  repositories: readonly string[];
}

export interface Organisation {
  name: string;
  people: Readonly<Record<string, Person>>;
  owners: readonly string[];
  teams: Readonly<Record<string, Team>>;
  labels: Readonly<Record<string, readonly [colour: string, description: string]>>;
  webhooks: Repository["webhooks"];
  repositories: readonly Repository[];
}
