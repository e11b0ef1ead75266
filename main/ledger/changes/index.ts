// One module, so that a command which writes loads one chunk and a command which reads loads none of it.
export { changeLedger } from '../write';
export { addTask } from './add';
export { completeTask, dropTask, removeTask } from './close';
export { describeTask, editTask, tickItem } from './edit';
export { initLedger } from './init';
export { addNote, writeCheckpoint } from './note';
export { repairLedger } from './repair';
export { acceptTask, answerTask, dropAsOwner, reopenTask, sendBack } from './review';
export { setState } from './state';
