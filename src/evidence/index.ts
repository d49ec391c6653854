export { cite, citeAmong } from './cite.ts';
export { commitment } from './commitment.ts';
export { type Deadline, settleDeadline } from './deadlines.ts';
export { judge } from './judge.ts';
export { indexMeeting, type Meeting, type Range } from './meeting.ts';
export { applyReversals, type Mergeable, mergeRepeats } from './merge.ts';
export { ownerCandidates, settleOwner } from './owners.ts';
export { cutIntoPassages } from './passages.ts';
export { quotation } from './quotation.ts';
