/** Words that mean much the same to someone who makes games. Each also finds the rest of its line. */
export const SYNONYMS = `
  actor unit character creature
  feat ability skill spell
  effect buff debuff status condition
  budget ap
  enemy foe opponent monster
  bot ai cpu npc
  side team faction
  battle match fight encounter mission
  stage phase
  charge atb ctb
  reaction counter counterattack interrupt
  odds chance probability likelihood
  preview predict expected
  random rng dice
  die death dead kill defeat
  join summon spawn reinforcement
  win won winner victory
  hide hidden secret invisible stealth
  deadline timer timeout clock
  online multiplayer netcode network
  undo takeback revert
  save serialize persist
  patch migrate migration
  refuse reject illegal invalid
  endless infinite
  choose pick select
  stat attribute
  hp health
  armour armor
  animation animate tween
  balance overpowered underpowered
  debug inspector
  map grid board
  speed fast faster quick
  error exception throw thrown
  seek jump scrub
`
  .trim()
  .split('\n')
  .map((line) => line.trim().split(' '));
