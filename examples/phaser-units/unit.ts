import type Phaser from 'phaser';

export class Unit {
  sprite?: Phaser.GameObjects.Sprite;

  constructor(
    readonly id: string,
    public hp: number,
  ) {}

  hurt(damage: number): void {
    this.hp = Math.max(0, this.hp - damage);
    this.draw();
  }

  draw(): void {
    this.sprite?.setAlpha(this.hp / 10);
  }
}
