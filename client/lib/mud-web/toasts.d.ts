// Generated from client/src by `node client/build.ts`.
/** react-hot-toast's. */
export type Toast = ((message: string) => unknown) & {
    error: (message: string) => unknown;
};
export declare const ToastContext: import("react").Context<Toast | null>;
export declare function useToast(): Toast;
export declare function Announcer(): null;
