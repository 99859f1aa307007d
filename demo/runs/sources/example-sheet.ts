/** A short level with a few flaws left in, so that the lint has something to show. */
export const EXAMPLE_SHEET = `type,action,length,signal,spawn interval,level,role
exploration,Wade into the flooded crypt,0:35,,,,introduction
tension,Rats pour from the drains,0:40,hit,1.5,,introduction
relief,Dry off at the sexton's fire,0:20,,,,
exploration,Search the ossuary for the key,0:35,,,,development
tension,The key wakes the guards,0:40,hit,1.5,,development
tension,Hold the stairs as the water rises,0:35,,1,4,twist
relief,Find the reliquary,0:25,reward,,,
tension,Run from the collapsing nave,0:25,hit,1.5,4,twist
climax,Face the drowned bishop,0:55,boss,2,,reconciliation
relief,Climb out into the morning,0:25,reward,,,reconciliation
`;
