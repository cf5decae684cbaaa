import type { Answer, Order } from './worker';

/** Has a worker make a file, so that a long game does not block the page. */
export function pictureFile(order: Order): Promise<Blob> {
  const worker = new Worker(new URL('./worker.ts', import.meta.url), { type: 'module' });
  return new Promise<Blob>((resolve, reject) => {
    worker.onmessage = ({ data }: MessageEvent<Answer>) =>
      'file' in data ? resolve(data.file) : reject(new Error(data.problem));
    worker.onerror = () => reject(new Error('the worker could not be loaded'));
    worker.postMessage(order);
  }).finally(() => worker.terminate());
}

export function save(name: string, file: Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(file);
  link.download = name;
  link.click();
  URL.revokeObjectURL(link.href);
}
