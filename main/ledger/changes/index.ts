// One module, so that a command which writes loads one chunk and a command which reads loads none of it.
export { changeLedger } from '../write';
export { addTask } from './add';
export { completeTask, dropTask } from './close';
export { describeTask, editTask, tickItem } from './edit';
export { initLedger } from './init';
export { addNote, writeCheckpoint } from './note';
export { recordAuthor, removeTask } from './remove';
export { repairLedger } from './repair';
export { acceptTask, answerTask, dropAsOwner, reopenTask, sendBack } from './review';
export { setState } from './state';
export { undoClosing, withUndo } from './undo';
