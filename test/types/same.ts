type Same<A, B> =
  (<T>() => T extends A ? 1 : 2) extends <T>() => T extends B ? 1 : 2 ? true : false;

/** `same<A, B>(true)` compiles only if the types are identical, so `any` and `never` fail it. */
export declare function same<A, B>(proof: Same<A, B>): void;
