interface Closable {
  close(): Promise<void>;
}

/**
 * Expensive resources that outlive a trial, such as a browser. Each is made on first use and closed with the command.
 */
export class Shared {
  readonly #resources = new Map<new () => Closable, Closable>();

  get<Resource extends Closable>(Kind: new () => Resource): Resource {
    const known = this.#resources.get(Kind);
    const resource = known instanceof Kind ? known : new Kind();
    this.#resources.set(Kind, resource);
    return resource;
  }

  async close(): Promise<void> {
    await Promise.all([...this.#resources.values()].map((resource) => resource.close()));
  }
}
