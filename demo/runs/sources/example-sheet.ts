/** A short level with a few flaws left in, so that the lint has something to show. */
export const EXAMPLE_SHEET = `type,action,length,signal,spawn interval,level,role
exploration,Wade into the flooded crypt,35s,,,,introduction
tension,Rats pour from the drains,40s,hit,1.5,,introduction
relief,Dry off at the sexton's fire,20s,,,,
exploration,Search the ossuary for the key,35s,,,,development
tension,The key wakes the guards,40s,hit,1.5,,development
tension,Hold the stairs as the water rises,35s,,1,4,twist
relief,Find the reliquary,25s,reward,,,
tension,Run from the collapsing nave,25s,hit,1.5,4,twist
climax,Face the drowned bishop,55s,boss,2,,reconciliation
relief,Climb out into the morning,25s,reward,,,reconciliation
`;
