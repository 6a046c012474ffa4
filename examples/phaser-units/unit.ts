export class Unit {
  constructor(
    readonly id: string,
    public hp: number,
  ) {}

  hurt(damage: number): void {
    this.hp = Math.max(0, this.hp - damage);
  }
}
